// The worker's view of the file system in memory, which stands in for the real one while user code runs.
//
// Without a source, the files are derived from the variant and cannot be changed: an attempt to change one,
// or to use a descriptor that the call did not open, ends the run as Forbidden.
//
// Paths are normalised. One that lies in the first working directory is relative, and any other is absolute.
#pragma once

#include <optional>
#include <string_view>

#include "core/function_ref.h"

namespace saber::guards {

class FileSource {
public:
  virtual ~FileSource() = default;

  // Returns the contents that a file has when the call begins, or nothing if it does not exist. It is asked
  // at most once for each path, and only if the answer matters. If the call first uses the path as a
  // directory, the lines of the text name the files in that directory.
  //
  // A descriptor from 3 on that the call did not open is asked for as "descriptor N". Nothing then means that
  // it is not open.
  //
  // The text must live until the next `begin`. This runs with the worker's own allocator.
  virtual std::optional<std::string_view> contentsOf(std::string_view path) = 0;
};

// Takes the files from `source`, and lets user code change them, until the next `begin`.
void useFiles(FileSource& source);

// Whether user code has used a file since `begin`. That includes a use that ended the run as Forbidden.
bool filesWereUsed();

// Visits the files that the call wrote, made, renamed or removed, in order of path. A removed file has no
// contents. The path of a new directory ends in a slash. What was written to a descriptor that the call did
// not open is visited as "descriptor N". Call it outside `run`.
void forEachChangedFile(
    FunctionRef<void(std::string_view path, std::optional<std::string_view> contents)> visit);

}  // namespace saber::guards
