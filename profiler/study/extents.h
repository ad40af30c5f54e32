// A C pointer's extent is not in its type. This learns it from the bytes that the function touches.
#pragma once

#include "profiler/execution/context.h"
#include "profiler/execution/plan.h"

namespace saber::profiler {

// Adds to `known` the extent of each pointer, and whether it may be null. Uses no seed: functions that behave
// alike must get the same plan. Throws Unsupported.
Plan learnPointers(Context& context, FunctionId function, Plan known = {});

}  // namespace saber::profiler
