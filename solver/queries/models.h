// Turns the solver's model into values for a function's ports, named as saber's workers name them.
#pragma once

#include "solver/encoding/run.h"
#include "solver/queries/inputs.h"
#include "solver/terms/solver.h"

namespace saber::solver {

// The solver must just have satisfied `formula`, which was encoded with Pointers::Separate if there are any
// pointer parameters. `accesses` say how much of each buffer is used. The solver may first be asked for a
// model with smaller numbers.
std::vector<Model> readModels(Solver& solver, Term formula, const Signature& signature,
                              const Parameters& parameters, llvm::ArrayRef<Access> accesses,
                              const Addresses& addresses);

}  // namespace saber::solver
