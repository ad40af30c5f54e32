// Measures how similar two functions are once their inputs and outputs have been paired, whether or not they
// are equivalent. It runs both on their tests and on fresh inputs, and counts how often they agree.
#pragma once

#include <cstdint>

#include "profiler/pairs/conditions.h"
#include "profiler/pairs/pair_runner.h"

namespace saber::profiler::pairs {

struct Grade {
  evidence::Agreement beyondChance;
  // Of the branches that each function and its callees took, the share that they also took while agreeing.
  std::array<evidence::Coverage, 2> shared;
};

// Sets the comparison's I/O similarity sums, agreement, likeness, samples and trace similarity. Its unmatched
// inputs and outputs must be set already.  If `observations` is given,
// the calls that both functions completed are added to it.
Grade grade(PairRunner& runner, std::uint64_t seed, evidence::Comparison& comparison,
            std::vector<Observation>* observations = nullptr);

}  // namespace saber::profiler::pairs
