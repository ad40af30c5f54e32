// Learns how many items each pointer parameter of a function points to (its extent), which a C type does not
// say. It calls the function with large buffers, and watches which bytes are read and written.
#pragma once

#include "profiler/execution/call_plan.h"
#include "profiler/execution/context.h"

namespace saber::profiler::study {

// Returns a plan for calling the function, with the extent of each pointer and whether it may be null. The
// plan's other members are copied from `known`. It uses no random seed, because functions that behave alike
// must get the same plan. Throws Unsupported if saber cannot call the function.
execution::CallPlan learnPointers(execution::Context& context, FunctionId function,
                                  execution::CallPlan known = {});

}  // namespace saber::profiler::study
