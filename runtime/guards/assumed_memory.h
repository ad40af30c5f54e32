// Lets memory get its contents while user code runs. Such memory is "assumed": it starts out inaccessible,
// and the first access to each part asks a MemorySource to fill that part in. The blocks of the zone
// kAssumed, the user's mutable globals and undefined variables can be assumed.
#pragma once

#include <cstddef>
#include <span>

#include "runtime/guards/guards.h"
#include "runtime/guards/region.h"

namespace saber::guards {

enum class Touch : std::uint8_t {
  Read,
  Write,
  Scan,           // a library model looks for the end of a text
  Library,        // the address is passed to libstdc++.so
  LibraryString,  // the same, as the `this` of a std::string
};

// Its methods run with the worker's own allocator. Those that return a cause end the run with it, unless it
// is None.
class MemorySource {
public:
  virtual ~MemorySource() = default;
  // Gives contents to the bytes that have none, and calls `openAssumed` for them.
  virtual Cause fill(std::span<std::byte> bytes, Touch touch, const TraceNode* node) = 0;
  // These stand for free, realloc and malloc_usable_size on an address in kAssumed.
  virtual Cause release(std::byte* address) = 0;
  virtual Cause resize(std::byte* address, std::size_t size) = 0;
  virtual std::size_t sizeOf(std::byte* address) = 0;
};

// Applies to all runs until the next `begin`.
void assumeMemory(MemorySource& source);

// Makes assumed bytes accessible until the next `begin`, or inaccessible again.
void openAssumed(std::span<std::byte> bytes);
void closeAssumed(std::span<std::byte> bytes);
// How many bytes from `address` on have been opened, or have not, up to `atMost`.
std::size_t openBytes(const std::byte* address, std::size_t atMost);
std::size_t closedBytes(const std::byte* address, std::size_t atMost);

// The loaded segment of a shared library, or of the worker itself, that holds `address`; or null.
const Range* librarySegmentAround(Address address);

// Runs `code` with malloc and new allocating from the arena. A MemorySource may call it during a run.
void runInArena(FunctionRef<void()> code);

}  // namespace saber::guards
