// Asks the solver about the branches that `saber amplify` may search for.
#pragma once

#include <span>

#include "driver/job_runner.h"
#include "reuse/amplify/branches.h"

namespace saber::reuse {

// Sets `isDead` or `solvedInputs` where it can. If some branches of a function are already wanted, it asks
// only about these, and otherwise about all that no test covers.
void solveBranches(const Program& program, store::Workspace& workspace, const driver::Options& options,
                   std::span<FunctionBranches> functions);

}  // namespace saber::reuse
