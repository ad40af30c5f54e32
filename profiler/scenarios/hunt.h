// The worker's side of amplifying tests.
#pragma once

#include "profiler/evidence/scenario.h"
#include "profiler/execution/context.h"

namespace saber::profiler {

// Searches, within a fixed amount of work, for small tests that take the wanted branches, or for leads to
// them.
Scenarios hunt(Context& context, const ScenarioJob& job);

Playback play(Context& context, const PlaybackJob& job);

}  // namespace saber::profiler
