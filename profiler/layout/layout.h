// A Layout turns values into the bytes of one type, and back. It runs no user code.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/shape.h"
#include "core/value.h"

namespace saber::layout {

// Where values are built: the arena in a worker, the heap in tests.
class Memory {
public:
  virtual ~Memory() = default;
  // Zeroed, and fit for free and delete. Null if there is no more.
  virtual std::byte* allocate(std::size_t size, std::size_t alignment) = 0;
  // How many bytes from `address` on can be read, up to `atMost`.
  virtual std::size_t readableBytes(const void* address, std::size_t atMost) = 0;
  // The allocated block that holds `address` or ends at it, or an empty span.
  virtual std::span<std::byte> blockAround(const void* address) = 0;
};

// The state of reading one call's outputs. User code may have left any garbage, so every pointer is checked,
// and what cannot be read becomes Unknown.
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

  // Builds a value of `shape` in the `size` bytes at `at`, which are zero. False if memory ran out.
  virtual bool build(const Value& value, std::byte* at, Memory& memory) const = 0;
  // The caller has checked the `size` bytes at `at`. Reuses the storage of `value`.
  virtual void read(const std::byte* at, Value& value, Reading& reading) const = 0;

  // The same for the items of an array. Numbers do it without a virtual call for each.
  virtual bool buildMany(std::span<const Value> values, std::byte* at, Memory& memory) const;
  virtual void readMany(const std::byte* at, std::span<Value> values, Reading& reading) const;

  Shape shape;
  std::size_t size = 0;
  std::size_t alignment = 1;
};

}  // namespace saber::layout
