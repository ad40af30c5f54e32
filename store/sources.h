// The text of the files that define a code base's functions, as it was when they were indexed.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/function_ref.h"
#include "store/workspace.h"

namespace saber::store {

// Reads the files now, and leaves out those that cannot be read. The code base must have been put.
void keepSources(Workspace& workspace, const CodeBase& codeBase);

// Calls `rename` with the path of each file, which it may change.
void renameKeptSources(Workspace& workspace, std::string_view codeBaseName,
                       FunctionRef<void(std::string&)> rename);

// Nothing if the file was left out. Throws Damaged.
std::optional<std::string> keptSource(const Workspace& workspace, std::string_view codeBaseName,
                                      std::string_view file);

// The file as it is now, or nothing. A #line can name anything, so a device or a pipe counts as no file.
std::optional<std::string> presentSource(const std::filesystem::path& file);

}  // namespace saber::store
