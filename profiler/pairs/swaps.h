// Finds out whether two functions differ only because one has two of its inputs, or two of its outputs, the
// wrong way round. The mapping joins places of one name, so it cannot hide such a mistake.
#pragma once

#include "profiler/pairs/pair_runner.h"

namespace saber::profiler::pairs {

// Returns two ports of the second function. The runner keeps its mapping.
std::optional<std::array<evidence::Port, 2>> findSwap(PairRunner& runner,
                                                      const evidence::SidedInput& witness);

}  // namespace saber::profiler::pairs
