// Wraps malloc and free in the user's test programs while they are recorded, so that the recorder knows the
// size of the heap block behind any pointer. New blocks are zeroed, so that no stale byte gets into a
// recording.
#pragma once

#include "runtime/recorder/region.h"

namespace saber::recorder::heap {

// Starts tracking. The shells and build tools that also load the recorder never call it, so nothing is
// tracked in them.
void track();

// The live block that holds `address` or ends at it.
Region blockAround(Address address);

// While one exists, other threads wait before they free a block.
class FreeBlocker {
public:
  FreeBlocker();
  ~FreeBlocker();
  FreeBlocker(const FreeBlocker&) = delete;
  FreeBlocker& operator=(const FreeBlocker&) = delete;
};

}  // namespace saber::recorder::heap
