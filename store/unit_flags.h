// The flags that each unit was compiled with, for compiling tests against it.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "store/workspace.h"

namespace saber::store {

using FlagsByDigest = std::map<Hash, std::vector<std::string>>;

// Replaces those of a code base that the workspace holds.
void putUnitFlags(Workspace& workspace, std::string_view codeBase, const FlagsByDigest& flags);
// Of one code base, or of all.
FlagsByDigest unitFlags(const Workspace& workspace, std::optional<std::string_view> codeBase = {});

// Changes with the units, the recordings and the last result. It reads no code base, so it is quick.
Hash revisionOf(const Workspace& workspace);

}  // namespace saber::store
