// The heaps behind malloc and new while the worker runs the user's functions. The arena is emptied before
// each call, and the permanent heap keeps what static initialisers allocate. Neither reuses memory, so a use
// after free is always detected.
#pragma once

#include <cstddef>

#include "runtime/guards/region.h"

namespace saber::guards {

// These three serve user code, and end the run when they fail. A new block holds the fill pattern of
// uninitialised memory.
void* allocateForUser(std::size_t size, std::size_t alignment);
void freeForUser(void* block);
std::size_t sizeOfUserBlock(const void* block);

// Empties the arena, and makes the permanent blocks that the last call freed live again.
void resetHeaps();
Range usedArena();
void keepPermanentHeap();

}  // namespace saber::guards
