// Describes a value to write over one output of a function call in the user's tests: its result, the memory
// behind a pointer argument, or a global. `--use-case debug` reruns a failing test with such replacements to
// see whether the test then passes. They are made in a worker process, so they are serialisable.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "core/program.h"
#include "core/value.h"

namespace saber::evidence {

struct ReturnValue {};

// What a pointer or reference argument points to. `position` counts `this` first.
struct Pointee {
  enum class Extent : std::uint8_t {
    One,
    Items,   // the value is a list; an item that is Nothing is left as it is
    String,  // like Items, followed by a terminating zero
    Nodes,   // the value is a linked list or a tree, whose first node stays at its address
  };
  std::uint32_t position = 0;
  Extent extent = Extent::One;
  SABER_SERIALIZE(position, extent)
};

struct Variable {
  GlobalId global;
  SABER_SERIALIZE(global.unit, global.index)
};

struct Output {
  std::variant<ReturnValue, Pointee, Variable> where;
  // It has the shape that layout::Layouts gives the output's type. A result may also be a Place (a pointer
  // into an argument), whose tag is the position of that argument.
  Value value;
  // The value that is already there, if it is known. It is needed for an object that cannot be built whole,
  // where only the members that differ are written.
  std::optional<Value> old;
  SABER_SERIALIZE(where, value, old)
};

}  // namespace saber::evidence
