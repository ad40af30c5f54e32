// Converts the outputs of a fix candidate (a function that might replace a buggy one) into values that can
// overwrite the buggy function's outputs when the user's failing test is run again.
#pragma once

#include <vector>

#include "evidence/replacement_output.h"
#include "profiler/pairs/pair_runner.h"

namespace saber::profiler::debugging {

// Returns what to write over the first function's outputs to make them equal the second's, in the runner's
// last pair of calls. The second call must have completed. Throws Unsupported if that cannot be done in a
// running test.
std::vector<evidence::Output> replacementOutputs(const pairs::PairRunner& runner);

}  // namespace saber::profiler::debugging
