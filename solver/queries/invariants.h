// Finds relations between the variables of two functions' loops that hold at the start of every iteration.
// It is the Houdini algorithm: guess many relations, and drop those that cannot be shown, until the rest show
// one another.
#pragma once

#include <optional>

#include "solver/queries/run_pair.h"
#include "solver/terms/solver.h"

namespace saber::solver {

struct Invariants {
  // Variables that are always equal become one. So the code that uses them becomes the same terms.
  Substitution merge;
  // By the number of a loop: what the other relations say about all loops before it. The last is for all.
  std::vector<Term> before;
};

enum class Guesses : std::uint8_t {
  Evident,  // only equalities, and only those that simplification shows without Z3
  All,
};

// Both runs must have the same number of loops, which are paired in order. Returns nothing if the solver
// gives up.
std::optional<Invariants> findInvariants(const RunPair& runs, Guesses guesses, Solver& solver);

}  // namespace saber::solver
