// Translates a mapping (which inputs and outputs of two functions correspond) from the worker's port numbers
// into variable and member names, so that it can be reported outside the worker process.
#pragma once

#include "profiler/pairs/input_matching.h"

namespace saber::profiler::pairs {

// Sets the comparison's mapping and links. For each function it also sets the inputs and outputs that have no
// counterpart, and how to call it in place of the other function.
void describeMapping(const PairRunner& runner, const InputMatcher& matcher, evidence::Comparison& comparison);

}  // namespace saber::profiler::pairs
