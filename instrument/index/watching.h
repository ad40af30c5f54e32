// Detects whether the files of a code base (an indexed project) have changed since it was indexed. A quick
// check compares a hash of their sizes and times, the stamp; a slower one compares their contents. The
// store::Origin of the code base lists the files and holds the earlier hashes.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "instrument/index/describe.h"
#include "store/origin.h"

namespace saber::instrument {

// The current state of an origin's files. Scanning reads no file's contents, so it is quick.
struct FileScan {
  std::vector<std::string> codeFiles;   // the sources and headers in the watched folders; sorted
  std::vector<std::string> ownSources;  // the sources among them that are in no build folder
  Hash stamp = 0;                       // as in Origin. 0 if a file may have changed after `settledBefore`.
};
FileScan scanFiles(const store::Origin& origin, std::filesystem::file_time_type settledBefore);

// Returns the inputs that were edited or deleted since they were compiled.
std::vector<const store::InputFile*> changedInputs(const store::Origin& origin);

// Sets the origin's inputs to the project's files that the units read, and adds the system headers to its
// watched files. `units` has the outcome of each unit (compiled source file), in the code base's order.
void watchInputs(store::Origin& origin, std::span<const IndexedFile* const> units);

// Sets the origin's `codeFiles`, `unbuiltSources` and `stamp`. The code base was compiled after `started`.
// With `earlierFiles`, a source that is not among them and that the code base lacks counts as unbuilt.
void recordFileState(store::Origin& origin, const CodeBase& codeBase, std::filesystem::file_time_type started,
                     const std::vector<std::string>* earlierFiles);

// 0 if the file cannot be read.
Hash digestOfFile(const std::filesystem::path& file);

}  // namespace saber::instrument
