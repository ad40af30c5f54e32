// Stores the compiler flags of each unit (one compiled source file, identified by its digest) in the
// workspace. saber needs them to compile the tests that it writes for that file. Also declares `revisionOf`,
// a quick hash of a workspace's contents.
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

// Returns a hash that changes when the units, the recordings or the last result change. It loads no code
// base, so it is quick.
Hash revisionOf(const Workspace& workspace);

}  // namespace saber::store
