#pragma once

#include <vector>

#include "profiler/pairs/duel.h"
#include "profiler/recording/output.h"

namespace saber::profiler {

// What to write over the first side's outputs so that they are the second's, in the last meeting. The second
// must have completed. Throws Unsupported if that cannot be done in a running test.
std::vector<recording::Output> borrowedOutputs(const Duel& duel);

}  // namespace saber::profiler
