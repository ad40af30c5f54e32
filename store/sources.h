// Keeps copies of a project's source files in the workspace, as they were when they were indexed, so that a
// report shows the code that was analysed even after later edits. Only files that define functions are kept.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/function_ref.h"
#include "store/workspace.h"

namespace saber::store {

// Copies the files now, and skips those that cannot be read. The code base must already be in the workspace.
void keepSources(Workspace& workspace, const CodeBase& codeBase);

// Calls `rename` with the path of each file, which it may change.
void renameKeptSources(Workspace& workspace, std::string_view codeBaseName,
                       FunctionRef<void(std::string&)> rename);

// Returns the stored copy, or nothing if there is none. Throws Damaged.
std::optional<std::string> keptSource(const Workspace& workspace, std::string_view codeBaseName,
                                      std::string_view file);

// Returns the file's current text on disk, or nothing. A #line directive can name anything, so a device or a
// pipe counts as a missing file.
std::optional<std::string> presentSource(const std::filesystem::path& file);

}  // namespace saber::store
