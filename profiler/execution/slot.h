// The base class for passing generated values to the user's function and reading its outputs. A slot is one
// place where a call receives or leaves a value: an argument, `this`, a global, a stream or the result. Each
// slot builds its value in memory before the call, and reads it back afterwards. The input of a call is a
// record with one item for each slot.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <optional>
#include <string>

#include "core/shape.h"
#include "core/unit.h"
#include "core/value.h"
#include "evidence/port.h"
#include "layout/layout.h"

namespace saber::profiler::execution {

using Input = Value;

inline constexpr std::size_t kMaxParameters = 24;
inline constexpr std::size_t kMaxGlobals = 12;
inline constexpr std::size_t kMaxSlots = kMaxParameters + kMaxGlobals + 6;

// The memory of one slot in one call.
struct Region {
  std::byte* data;
  std::size_t size;      // a returned pointer into this range is read as an offset (a Place)
  std::size_t furthest;  // the largest offset of a Place found so far
  void* extra;           // whatever else the slot needs to read itself back
};

// The arguments of one call.
struct Frame {
  struct alignas(16) Cell {
    std::array<std::byte, 16> bytes;
  };

  std::array<void*, kMaxParameters + 1> arguments;
  // Storage for the arguments and the result whose addresses the user's code never sees.
  std::array<Cell, kMaxParameters + 2> cells;
  std::array<Region, kMaxSlots> regions;
  std::size_t slotCount = 0;
  void* result = nullptr;

  bool isLaterCall =
      false;           // the function has been called since the guards began, and keeps its static variables
  Hash placement = 0;  // selects how far each buffer is misaligned; 0 aligns all of them

  // Returns by how many bytes a slot's buffer is misaligned. In half of the calls it is the same for all
  // buffers.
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
  // This also works for narrower integers: the machine is little-endian, so they read the low bytes.
  void pass(std::size_t argument, std::uint64_t word) { std::memcpy(cellFor(argument), &word, sizeof word); }
  void pass(std::size_t argument, const void* pointer) {
    pass(argument, reinterpret_cast<std::uintptr_t>(pointer));
  }
};

using evidence::SlotRole;

class ObjectClass;

// How far a call has read in the streams that it was given, and their error flags.
struct StreamState {
  std::size_t position = 0;
  unsigned flags = 0;

  bool operator==(const StreamState&) const = default;
};

class Slot {
public:
  virtual ~Slot() = default;

  // Returns false if the value cannot be made, for example because a constructor rejects it.
  virtual bool build(const Value& value, Frame& frame) const = 0;
  // Reads the slot back, as a value of the shape `state`.
  virtual void read(Frame& /*frame*/, Value& /*value*/, layout::Reading& /*reading*/) const {}

  // Returns nothing unless the slot is a stream argument that can be read.
  virtual std::optional<StreamState> streamState(const Frame& /*frame*/) const { return std::nullopt; }
  // For a C++ stream: the formatting that the call left in force, such as "hex setw(3)".
  virtual std::optional<std::string> streamFormat(const Frame& /*frame*/) const { return std::nullopt; }

  std::string name;
  SlotRole role = SlotRole::Argument;
  std::size_t index = 0;
  std::size_t argument = 0;  // its position in the call, counting `this`

  const Shape* input = &kNoValue;
  const Shape* state = nullptr;  // null if there is nothing to read back
  bool isOutput = false;
  bool isNullable = false;   // null is among its generated values
  bool acceptsNull = false;  // it can pass a null that another function takes
  bool isPrinted = false;    // its output is text for a person
  bool hidesState = false;   // `state` leaves something out

  bool isStatic = false;  // a static variable of a function, which no caller can see
  bool isStream = false;
  // It must be read before the other slots, because a pointer into a string decides how much of that string
  // is read.
  bool findsPlaces = false;
  const ObjectClass* object = nullptr;
  // Set if its value is, or may be, an address in assumed memory: the type that lies there.
  TypeRef assumedType;

  evidence::AccessPath accessPath() const { return {role, name}; }

  static inline const Shape kNoValue{};

protected:
  Region& region(Frame& frame) const { return frame.regions[index]; }
};

}  // namespace saber::profiler::execution
