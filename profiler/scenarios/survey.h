// Explores a code base's interface for ways to get to functions that lie deep inside it.
#pragma once

#include "profiler/scenarios/stage.h"

namespace saber::profiler {

// One leg of a fixed amount of work, which goes on from the job's lore.
Scenarios survey(Stage& stage, const ScenarioJob& job);

}  // namespace saber::profiler
