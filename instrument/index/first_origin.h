// The migration of a code base from a workspace of format 1, which did not store how it was indexed.
#pragma once

#include "store/origin.h"

namespace saber::instrument {

// Works out an origin from the code base's named paths, build outputs and stored sources.
store::Origin firstOriginOf(const store::Workspace& workspace, const CodeBase& codeBase);

}  // namespace saber::instrument
