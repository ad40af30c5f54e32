// Migrates a code base (an indexed project) from a workspace of the old format 1. That format did not store
// the code base's origin, the record of how and from which files it was indexed, so this reconstructs it.
#pragma once

#include "store/origin.h"

namespace saber::instrument {

// Works out an origin from the code base's named paths, build outputs and stored sources.
store::Origin firstOriginOf(const store::Workspace& workspace, const CodeBase& codeBase);

}  // namespace saber::instrument
