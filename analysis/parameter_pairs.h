// Expresses the mapping that a comparison has found in the terms of the solver, which pairs whole parameters.
#pragma once

#include <optional>
#include <vector>

#include "evidence/comparison.h"
#include "solver/protocol.h"

namespace saber::analysis {

// Returns nothing if the mapping joins things of different kinds, such as a parameter and a field, or a
// result and an out-parameter.
std::optional<std::vector<solver::ParameterPair>> parameterPairsOf(const Program& program,
                                                                   evidence::FunctionPair pair,
                                                                   const evidence::Comparison& comparison);

// Whether the mapping joins each parameter only to the one at the same position.
bool keepsParameterOrder(const Program& program, evidence::FunctionPair pair,
                         const evidence::Comparison& comparison);

}  // namespace saber::analysis
