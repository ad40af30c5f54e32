// The arena, which lasts for one call, and the permanent heap of static initialisers. Neither reuses memory,
// so a freed block stays poisoned.
#pragma once

#include <cstddef>

#include "runtime/guards/region.h"

namespace saber::guards {

// These three are for user code, and end the run when they fail. A new block holds the fill.
void* allocateForUser(std::size_t size, std::size_t alignment);
void freeForUser(void* block);
std::size_t sizeOfUserBlock(const void* block);

// Empties the arena, and revives the permanent blocks that were freed.
void resetHeaps();
Range usedArena();
void keepPermanentHeap();

}  // namespace saber::guards
