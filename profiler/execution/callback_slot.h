// Passes a callback: a pointer or reference to a function, or a std::function. Its value selects one of three
// stand-ins, or one of the user's own functions.
#pragma once

#include <memory>

#include "profiler/execution/passing.h"
#include "profiler/execution/slot.h"

namespace saber::profiler::execution {

// Only the function under test, whose `nesting` is 0, gets the user's functions. They are loaded here, which
// ends the call in progress. Throws Unsupported if the callback's signature is unknown.
std::unique_ptr<Slot> callbackSlot(Context& context, const Passed& passed, unsigned nesting);

// Whether this is a callback's slot, and the value selects one of the user's functions.
bool passesUserCallback(const Slot& slot, const Value& value);

}  // namespace saber::profiler::execution
