// What to write over one output of a recorded call. Workers make these, so they can be encoded.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "core/program.h"
#include "core/value.h"

namespace saber::recording {

struct Result {};

// What a pointer or reference argument points to. `position` counts `this` first.
struct Pointee {
  enum class Extent : std::uint8_t {
    One,
    Items,   // the value is a list; an item that is Nothing is left as it is
    String,  // likewise, and a zero follows
    Nodes,   // the value is that of the pointer: a linked list or a tree, whose first node stays in place
  };
  std::uint32_t position = 0;
  Extent extent = Extent::One;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & position & extent;
  }
};

struct Variable {
  GlobalId global;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & global.unit & global.index;
  }
};

struct Output {
  std::variant<Result, Pointee, Variable> where;
  // Of the shape that layout::Layouts gives the type. A result may also be a Place, whose tag is the position
  // of a pointer argument.
  Value value;
  // What lies there already, if that is known. An object that cannot be built whole needs it: only the
  // members that differ are written.
  std::optional<Value> old;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & where & value & old;
  }
};

}  // namespace saber::recording
