// Compares the signatures of two functions, which may be in different code bases.
#pragma once

#include "core/program.h"

namespace saber {

// Whether a call of one could be a call of the other: both or neither take an object, and their parameters
// have types of the same names, in the same order.
bool takeSameParameters(const Program& program, FunctionId one, FunctionId other);

bool haveSameResult(const Program& program, FunctionId one, FunctionId other);

}  // namespace saber
