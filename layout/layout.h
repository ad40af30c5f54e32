// The interface for converting between saber's type-independent Values and the bytes of one C++ type in
// memory. A Layout builds a function's arguments before a call, and reads its outputs afterwards. It writes
// the bytes directly and runs no user code, not even a constructor. Its Shape describes the values that the
// type can hold.
#pragma once

#include <cstddef>
#include <span>

#include "core/shape.h"
#include "core/value.h"

namespace saber::layout {

// The allocator in which values are built: the sandbox's per-call heap in a worker, and the normal heap in
// tests.
class Memory {
public:
  virtual ~Memory() = default;
  // Returns a zeroed block that user code may free or delete, or null if memory has run out.
  virtual std::byte* allocate(std::size_t size, std::size_t alignment) = 0;
  // How many bytes from `address` on can be read, up to `atMost`.
  virtual std::size_t readableBytes(const void* address, std::size_t atMost) = 0;
  // The allocated block that holds `address` or ends at it, or an empty span.
  virtual std::span<std::byte> blockAround(const void* address) = 0;

  // Whether an empty buffer with a capacity is built as a zeroed struct holds it: with no block.
  bool leavesEmptyBuffersNull = false;
};

// The state of reading one call's outputs. User code may have left any garbage, so every pointer is checked,
// and what cannot be read becomes a Value of kind Unknown.
struct Reading {
  static constexpr std::size_t kMaxValues = 1 << 16;
  static constexpr unsigned kMaxDepth = 200;

  Memory& memory;
  std::size_t valuesLeft = kMaxValues;
  unsigned depth = 0;
  bool cut = false;     // a limit was reached, as on a cycle
  bool broken = false;  // a container or pointer led to memory that cannot be read
};

class Layout {
public:
  virtual ~Layout() = default;

  // Builds the value at `at`, in zeroed memory of this layout's `size`. Returns false if memory ran out.
  virtual bool build(const Value& value, std::byte* at, Memory& memory) const = 0;
  // Reads the object at `at` into `value`, reusing its storage. The caller has checked that `size` bytes are
  // readable.
  virtual void read(const std::byte* at, Value& value, Reading& reading) const = 0;

  // These build and read the items of an array. Layouts of numbers override them to avoid a virtual call for
  // each item.
  virtual bool buildMany(std::span<const Value> values, std::byte* at, Memory& memory) const;
  virtual void readMany(const std::byte* at, std::span<Value> values, Reading& reading) const;

  Shape shape;
  std::size_t size = 0;
  std::size_t alignment = 1;
};

}  // namespace saber::layout
