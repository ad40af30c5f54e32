// Answers a request about the branches of one function: for each, an input that takes it, or a proof that
// none does. The proof assumes nothing about the function's callers or about mutable globals.
#pragma once

#include <vector>

#include "solver/protocol.h"

namespace saber::solver {

// Throws std::runtime_error if a module cannot be read, or if the function or a branch does not exist.
std::vector<BranchAnswer> answer(const BranchRequest& request);

}  // namespace saber::solver
