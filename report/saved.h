// The last result of `detect`, kept in the workspace so that it can be rendered again.
#pragma once

#include "similarity/result.h"
#include "store/workspace.h"

namespace saber::report {

void saveResult(store::Workspace& workspace, const similarity::Result& result);

// Throws InputError if there is none, or none that this saber can read. One from a workspace of format 1
// comes without its secrets.
similarity::Result savedResult(const store::Workspace& workspace);

}  // namespace saber::report
