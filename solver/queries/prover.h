// Decides with Z3 whether two functions are equivalent. It unrolls their loops a little, then tries
// induction, and then unrolls them further, until it has a counterexample or a proof without a bound.
#pragma once

#include "solver/queries/budgets.h"
#include "solver/queries/run_pair.h"
#include "solver/terms/solver.h"

namespace saber::solver {

Equivalence solveEquivalence(const PairEncoder& encoder, Solver& solver, const Budget& budget);

}  // namespace saber::solver
