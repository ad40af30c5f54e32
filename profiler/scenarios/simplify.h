// Makes a script short and plain enough to be read as a test.
#pragma once

#include "core/function_ref.h"
#include "profiler/scenarios/stage.h"

namespace saber::profiler {

// While `stillShows` holds, and within a bounded amount of work.
void simplify(Stage& stage, Script& script, FunctionRef<bool(const Script&)> stillShows);

}  // namespace saber::profiler
