// The paths that the user gave when each code base was last indexed.
#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "store/workspace.h"

namespace saber::store {

// Makes them absolute and resolves their links. Does nothing if the workspace has no such code base.
void putNamedPaths(Workspace& workspace, const std::string& codeBase,
                   std::span<const std::filesystem::path> paths);

// By code base.
std::map<std::string, std::vector<std::filesystem::path>> namedPaths(const Workspace& workspace);

}  // namespace saber::store
