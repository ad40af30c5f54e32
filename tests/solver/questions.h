// Puts questions about a compiled snippet to the real saber-solver. What goes wrong throws.
#pragma once

#include "solver/protocol.h"
#include "tests/ir/snippet.h"

namespace saber::testing {

using NamePair = std::pair<std::string, std::string>;

// Parameters are paired by position.
std::vector<solver::Equivalence> solvePairs(const Snippet& first, const Snippet& second,
                                            const std::vector<NamePair>& names, solver::Effort effort);

// Asks about all the function's branches.
std::vector<solver::BranchAnswer> solveBranches(const Snippet& snippet, const std::string& name);

}  // namespace saber::testing
