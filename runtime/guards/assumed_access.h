// The side of assumed memory (see assumed_memory.h) that the memory checks and the heap use.
#pragma once

#include "runtime/guards/assumed_memory.h"

namespace saber::guards {

bool isAssuming();

// Called for an access that the memory check refused. Returns whether a MemorySource was asked to fill the
// bytes in.
bool fillAssumed(Address address, std::size_t size, Touch touch, const TraceNode* node);

// Whether user code may free the address although no heap has handed it out.
bool isAssumedBlock(const void* address);
void releaseAssumed(void* address);
void resizeAssumed(void* address, std::size_t size);
std::size_t sizeOfAssumed(const void* address);

void resetAssumedMemory();

}  // namespace saber::guards
