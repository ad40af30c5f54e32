// Tells whether the files behind a code base have changed since it was indexed.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "instrument/index/describe.h"
#include "store/origin.h"

namespace saber::instrument {

// The origin's files as they are now. Making one reads no file's text, so it is quick.
struct FileScan {
  std::vector<std::string> codeFiles;   // the sources and headers in the watched folders; sorted
  std::vector<std::string> ownSources;  // the sources among them that are in no build folder
  Hash stamp = 0;                       // as in Origin. 0 if a file may have changed after `settledBefore`.
};
FileScan scanFiles(const store::Origin& origin, std::filesystem::file_time_type settledBefore);

// The inputs whose text is not the one that was compiled, or that are gone.
std::vector<const store::InputFile*> changedInputs(const store::Origin& origin);

// Sets the origin's inputs from the outcomes, and watches what else they read. `units` has the outcome of
// each unit, in the code base's order.
void watchInputs(store::Origin& origin, std::span<const Outcome* const> units);

// Sets the origin's `codeFiles`, `unbuiltSources` and `stamp`. The code base was compiled after `started`.
// With `earlierFiles`, a source that is not among them and that the code base lacks counts as unbuilt.
void recordFileState(store::Origin& origin, const CodeBase& codeBase, std::filesystem::file_time_type started,
                     const std::vector<std::string>* earlierFiles);

// 0 if the file cannot be read.
Hash digestOfFile(const std::filesystem::path& file);

}  // namespace saber::instrument
