// A slot is one place where a call takes a value in or leaves one behind: an argument, `this`, a global, a
// stream, the result. An input is a record with one item for each slot.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <string>

#include "core/shape.h"
#include "core/value.h"
#include "profiler/layout/layout.h"

namespace saber::profiler {

using Input = Value;

inline constexpr std::size_t kMaxParameters = 24;
inline constexpr std::size_t kMaxGlobals = 12;
inline constexpr std::size_t kMaxSlots = kMaxParameters + kMaxGlobals + 5;

// The memory of one slot in one call.
struct Region {
  std::byte* data;
  std::size_t size;      // a pointer from `data` to `data + size` is a Place in this slot
  std::size_t furthest;  // the largest offset of a Place found so far
  void* extra;           // whatever else the slot needs to read itself back
};

// The arguments of one call.
struct Frame {
  struct alignas(16) Cell {
    std::array<std::byte, 16> bytes;
  };

  std::array<void*, kMaxParameters + 1> arguments;
  std::array<Cell, kMaxParameters + 2>
      cells;  // for arguments and a result that user code never sees the address of
  std::array<Region, kMaxSlots> regions;
  std::size_t slotCount = 0;
  void* result = nullptr;
  Hash placement = 0;  // picks how far each buffer starts from an aligned address; 0 for not at all

  // In half of the calls, all buffers are off by the same number of bytes.
  std::size_t skewOf(std::size_t slot, std::size_t itemSize) const {
    if (placement == 0 || itemSize > 8) return 0;
    const Hash choice = placement % 2 == 0 ? placement >> 1U : mix(placement, slot);
    return choice % 16 / std::bit_ceil(itemSize) * std::bit_ceil(itemSize);
  }

  std::byte* cellFor(std::size_t argument) {
    cells[argument] = {};
    arguments[argument] = cells[argument].bytes.data();
    return cells[argument].bytes.data();
  }
  // Also for a count: the machine is little-endian, so a narrower type reads its part.
  void pass(std::size_t argument, std::uint64_t word) { std::memcpy(cellFor(argument), &word, sizeof word); }
  void pass(std::size_t argument, const void* pointer) {
    pass(argument, reinterpret_cast<std::uintptr_t>(pointer));
  }
};

enum class SlotRole : std::uint8_t { Argument, This, Global, Stream, Kernel, Result };

class ObjectClass;

class Slot {
public:
  virtual ~Slot() = default;

  // False if the value cannot be made, as when a constructor rejects it.
  virtual bool build(const Value& value, Frame& frame) const = 0;
  // Gives a value of `state`.
  virtual void read(Frame& /*frame*/, Value& /*value*/, layout::Reading& /*reading*/) const {}

  std::string name;
  SlotRole role = SlotRole::Argument;
  std::size_t index = 0;
  std::size_t argument = 0;  // counting `this`

  const Shape* input = &kNoValue;
  const Shape* state = nullptr;  // null if there is nothing to read back
  bool isOutput = false;
  bool isNullable = false;   // null is among its generated values
  bool acceptsNull = false;  // it can pass a null that another function takes
  bool isPrinted = false;    // its output is text for a person
  bool hidesState = false;   // `state` leaves something out
  bool findsPlaces = false;  // read before the others, since a Place tells how much of a string still matters
  const ObjectClass* object = nullptr;

  static inline const Shape kNoValue{};

protected:
  Region& region(Frame& frame) const { return frame.regions[index]; }
};

}  // namespace saber::profiler
