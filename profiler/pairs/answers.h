// Sums up the outputs of the last two calls of a PairRunner, for measuring agreement beyond chance.
#pragma once

#include "evidence/agreement.h"
#include "profiler/pairs/pair_runner.h"

namespace saber::profiler::pairs {

// The call must have completed.
evidence::Answer answerOf(const PairRunner& runner, evidence::SideIndex side);

}  // namespace saber::profiler::pairs
