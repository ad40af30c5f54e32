// How alike two functions are under a mapping, whether or not they are the same.
#pragma once

#include <cstdint>

#include "profiler/pairs/duel.h"
#include "profiler/pairs/echoes.h"

namespace saber::profiler {

// Sets the sums of Φ, the agreement, the likeness, the samples and the similarity of the traces. The
// unmatched inputs and outputs must be set already. `echoes` notes the calls on which they agree.
void grade(Duel& duel, std::uint64_t seed, Comparison& comparison, Echoes& echoes);

// Of the duel's last meeting.
ShownCall showMeeting(const Duel& duel);

}  // namespace saber::profiler
