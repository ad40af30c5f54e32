// Passes a sequence through two consecutive parameters that are iterators of a list, a deque, a set or a map,
// or reverse iterators. Iterators that only wrap a pointer are buffers instead (see passing.h).
#pragma once

#include <memory>

#include "profiler/execution/context.h"
#include "profiler/execution/slot.h"

namespace saber::profiler::execution {

// Returns null if the parameter is not one end of such a range. The slot of the first end holds the value,
// and builds both iterators.
std::unique_ptr<Slot> rangeSlot(Context& context, FunctionId function, std::size_t parameter);

}  // namespace saber::profiler::execution
