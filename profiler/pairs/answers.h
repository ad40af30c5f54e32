// Sums up the outputs of the last two calls of a PairRunner, for measuring agreement beyond chance.
#pragma once

#include "evidence/agreement.h"
#include "profiler/pairs/pair_runner.h"

namespace saber::profiler::pairs {

// Whether an output that equals the length of an input only hands that input back. Two functions that always
// return the length are the same, but two that mostly do, such as searches that find nothing, are no twins.
enum class Lengths : std::uint8_t { AreAnswers, AreHandedBack };

// The call must have completed.
evidence::Answer answerOf(const PairRunner& runner, evidence::SideIndex side, Lengths lengths);

}  // namespace saber::profiler::pairs
