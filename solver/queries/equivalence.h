// Answers a request about pairs of functions. It first looks for identical code, and then asks Z3.
#pragma once

#include <vector>

#include "solver/protocol.h"

namespace saber::solver {

// Throws std::runtime_error if a module cannot be read, or does not define a function of the request.
std::vector<Equivalence> answer(const EquivalenceRequest& request);

}  // namespace saber::solver
