// Stands in front of the C library's allocator, to know the extent of each block. New blocks are zeroed, so
// that no stale byte gets into an image.
#pragma once

#include "runtime/recorder/region.h"

namespace saber::recorder::heap {

// Until this is called, as in the shells and build tools that also load the recorder, nothing is tracked.
void track();

// The live block that holds `address` or ends at it.
Region blockAround(Address address);

// While one exists, other threads wait before they free a block.
class Freeze {
public:
  Freeze();
  ~Freeze();
  Freeze(const Freeze&) = delete;
  Freeze& operator=(const Freeze&) = delete;
};

}  // namespace saber::recorder::heap
