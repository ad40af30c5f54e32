// A mapping, as a reader would write it.
#pragma once

#include <string>

#include "profiler/pairs/input_matching.h"

namespace saber::profiler {

// Sets the links, what has no partner, and the calls that could replace each other.
void describeMapping(const Duel& duel, const InputMatcher& matcher, Comparison& comparison);

// From a described mapping that joins too little: which input or output found no partner.
std::string whyNoMapping(const Comparison& comparison);

}  // namespace saber::profiler
