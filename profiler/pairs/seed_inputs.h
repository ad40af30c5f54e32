// Prepares the inputs that a comparison is asked to try first.
#pragma once

#include "profiler/pairs/pair_runner.h"

namespace saber::profiler::pairs {

// Turns each named input (evidence/named_input.h) into an ordinary one, or drops it if it does not fit its
// function. Ordinary inputs stay as they are.
std::vector<evidence::SidedInput> ordinaryInputs(const PairRunner& runner,
                                                 std::span<const evidence::SidedInput> seeds);

}  // namespace saber::profiler::pairs
