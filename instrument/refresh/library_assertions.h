// saber compiles C++ with libstdc++'s assertions, and the first release did not. A function's hashes cover
// the library code that it uses, so those in that release's baselines fit only code that is compiled its way.
#pragma once

#include "core/program.h"
#include "store/workspace.h"

namespace saber::instrument {

// Compiles the program's sources again without the assertions, and stores nothing.
Program withoutLibraryAssertions(const Program& program, const store::Workspace& workspace, unsigned jobs);

}  // namespace saber::instrument
