// The stack that user code runs on.
#pragma once

#include <cstddef>

#include "runtime/guards/region.h"

namespace saber::guards {

// Calls `entry`, which must not throw, and comes back when it returns or calls `leaveGuardedStack`. All that
// is needed to come back is kept where user code cannot write.
void enterGuardedStack(void (*entry)(void*), void* argument) asm("saber_enter_guarded_stack");
[[noreturn]] void leaveGuardedStack() asm("saber_leave_guarded_stack");

// Zeroes what earlier runs left, from the top down to the first `cleanStretch` bytes that are zero already.
void scrubStack(std::size_t cleanStretch);

bool isStackOverflow(Address stackPointer);

}  // namespace saber::guards
