// The calling thread's stack, and the locals on it whose addresses are taken.
#pragma once

#include <cstdint>

#include "runtime/recorder/region.h"

namespace saber::recorder::stack {

// Hooks. Locals are zeroed as they are noted, so that no stale byte gets into an image.
std::uint64_t noteLocals(void** addresses, const std::uint32_t* sizes, std::uint64_t count,
                         void** returnAddress);
void forgetLocals(std::uint64_t mark);

// Renews the allowance for zeroing large locals.
void beginTest();

// From `innermost` to the top. Empty on a stack that is not the thread's own, such as a coroutine's.
Region liveFrom(const void* innermost);

// The local that holds `address` or ends at it. The plugin leaves a byte free after each.
struct Around {
  Region region;
  bool isStale = false;  // it was not zeroed
};
Around localAround(Address address, Region live);

}  // namespace saber::recorder::stack
