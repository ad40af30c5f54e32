// Tracks the local variables whose addresses are taken, on the stack of each thread of a test that is being
// recorded. When an argument points into the stack, the recorder learns from this how many bytes to capture.
#pragma once

#include <cstdint>

#include "runtime/recorder/region.h"

namespace saber::recorder::stack {

// Instrumented functions call these on entry and on return. Locals are zeroed as they are noted, so that no
// stale byte gets into a recording.
std::uint64_t noteLocals(void** addresses, const std::uint32_t* sizes, std::uint64_t count,
                         void** returnAddress);
void forgetLocals(std::uint64_t mark);

// Renews the allowance for zeroing large locals.
void beginTest();

// Returns the stack from `innermost` to its top. It is empty on a stack that is not the thread's own, such as
// a coroutine's.
Region liveFrom(const void* innermost);

struct FoundLocal {
  Region region;
  bool isStale = false;  // it was not zeroed
};

// Finds the local that holds the address or ends at it. That is unambiguous, because the plugin leaves a byte
// free after each.
FoundLocal localAround(Address address, Region live);

}  // namespace saber::recorder::stack
