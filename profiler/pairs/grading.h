// Measures how similar two functions are once their inputs and outputs have been paired, whether or not they
// are equivalent. It runs both on their tests and on fresh inputs, and counts how often they agree.
#pragma once

#include <cstdint>

#include "profiler/pairs/echoes.h"
#include "profiler/pairs/pair_runner.h"

namespace saber::profiler::pairs {

// Sets the comparison's I/O similarity sums, agreement, likeness, samples and trace similarity. Its unmatched
// inputs and outputs must be set already. The agreeing calls are reported to `echoes`.
void grade(PairRunner& runner, std::uint64_t seed, evidence::Comparison& comparison, Echoes& echoes);

}  // namespace saber::profiler::pairs
