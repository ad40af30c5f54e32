// Stores the compiler flags of each unit (one compiled source file, identified by its digest) in the
// workspace. saber needs them to compile the tests that it writes for that file.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "store/workspace.h"

namespace saber::store {

using FlagsByDigest = std::map<Hash, std::vector<std::string>>;

// Replaces the stored flags of a code base, which must be in the workspace.
void putUnitFlags(Workspace& workspace, std::string_view codeBase, const FlagsByDigest& flags);
// Returns the flags of one code base, or of all if none is named.
FlagsByDigest unitFlags(const Workspace& workspace, std::optional<std::string_view> codeBase = {});

}  // namespace saber::store
