// Output buffers that grow as sandboxed user code writes to them. saber passes one for a pointer parameter
// when it does not know how much the function will write; the size afterwards shows how much it did. They are
// allocated through guards.h.
#pragma once

#include <span>

#include "runtime/guards/region.h"

namespace saber::guards {

// Called for a write that the memory check refused. If the address belongs to a growable buffer, this grows
// the buffer to hold the write and returns true. Ends the run if the write exceeds the buffer's capacity.
bool growBufferFor(Address address, std::size_t size);

// Returns the buffer that holds `address` or ends at it, or an empty span.
std::span<std::byte> growableBufferAround(Address address);

void resetGrowableBuffers();

}  // namespace saber::guards
