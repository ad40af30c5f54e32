// Gets inputs for the inside of a parser, a codec or an interpreter from its own entry point. The entry point
// is fuzzed with text, and some of the calls that it makes are kept, with all that they read.
#pragma once

#include "evidence/messages.h"
#include "profiler/execution/context.h"

namespace saber::profiler::study {

// The inputs are for plans with Assumption::Everything. There are none if the entry point cannot be called
// without assuming anything.
std::vector<evidence::HarvestedInput> harvest(execution::Context& context, const evidence::HarvestJob& job);

}  // namespace saber::profiler::study
