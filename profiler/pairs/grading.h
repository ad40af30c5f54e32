// Measures how similar two functions are once their inputs and outputs have been paired, whether or not they
// are equivalent. It runs both on their tests and on fresh inputs, and counts how often they agree.
#pragma once

#include <cstdint>

#include "profiler/pairs/conditions.h"
#include "profiler/pairs/pair_runner.h"

namespace saber::profiler::pairs {

// Sets the comparison's I/O similarity sums, agreement, likeness, samples and trace similarity. Its unmatched
// inputs and outputs must be set already. Returns the agreement beyond chance. If `observations` is given,
// the calls that both functions completed are added to it.
evidence::Agreement grade(PairRunner& runner, std::uint64_t seed, evidence::Comparison& comparison,
                          std::vector<Observation>* observations = nullptr);

}  // namespace saber::profiler::pairs
