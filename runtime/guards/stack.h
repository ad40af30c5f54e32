// Switches to and from the separate stack on which the worker runs the user's functions. A run can be
// abandoned at any point, and a stack overflow or a corrupted frame does not harm the worker.
#pragma once

#include <cstddef>

#include "runtime/guards/region.h"

namespace saber::guards {

// Calls `entry`, which must not throw, and comes back when it returns or calls `leaveGuardedStack`. All that
// is needed to come back is kept where user code cannot write.
void enterGuardedStack(void (*entry)(void*), void* argument) asm("saber_enter_guarded_stack");
[[noreturn]] void leaveGuardedStack() asm("saber_leave_guarded_stack");

// Makes later runs start below this address, and at the end of the stack again.
void lowerStackTop(Address address);
void restoreStackTop();

// Zeroes what earlier runs left on the stack, from the top down to the first `zeroRun` consecutive bytes that
// are already zero.
void scrubStack(std::size_t zeroRun);

bool isStackOverflow(Address stackPointer);

}  // namespace saber::guards
