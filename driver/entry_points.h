// Chooses the functions from which the inputs of others are harvested (see profiler/study/harvesting.h).
#pragma once

#include <vector>

#include "core/program.h"

namespace saber::driver {

// Whether it has a `this`, or a parameter that points to something other than numbers.
bool takesObjects(const Program& program, FunctionId function);

// A few public functions that take text, and that between them reach the most functions which take objects.
std::vector<FunctionId> entryPointsOf(const Program& program);

}  // namespace saber::driver
