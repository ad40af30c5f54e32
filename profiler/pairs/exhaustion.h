// Proves that two functions of a few small numbers behave the same, by running both on every input.
#pragma once

#include "profiler/pairs/pair_runner.h"

namespace saber::profiler::pairs {

// Returns false if they disagree, if there are too many inputs, or if either function could depend on
// anything besides its arguments. The runner must have its mapping.
bool agreeOnEveryInput(PairRunner& runner);

}  // namespace saber::profiler::pairs
