// Proves two functions equivalent for any number of iterations, if their loops run in step. It shows that
// both enter and repeat each loop together, with the same memory, and that they end alike after the last
// iteration. Recursive calls are treated like calls of one outside function.
#pragma once

#include <optional>

#include "solver/queries/run_pair.h"
#include "solver/terms/solver.h"

namespace saber::solver {

// A proof from here has no bound. Throws Refusal.
std::optional<Proof> proveByInduction(const PairEncoder& encoder, Solver& solver);

}  // namespace saber::solver
