// Splits a value of struct type into its leaves: the numbers, strings and lists at the ends of its nested
// fields. This lets a field of one function's parameter be paired with a plain parameter of another function.
#pragma once

#include <cstdint>
#include <vector>

#include "core/shape.h"
#include "core/value.h"
#include "evidence/port.h"

namespace saber::profiler::conversion {

// Where a leaf is: the index of its slot (a parameter, `this`, a global or the result), then member indexes.
struct Path {
  std::uint32_t slot = 0;
  std::vector<std::uint32_t> members;

  // Finds the leaf in `slots`, which has an item for each slot. If a pointer on the way to it is null, this
  // returns that null pointer's value.
  const Value& in(const Value& slots) const {
    const Value* value = &slots.items[slot];
    for (std::size_t i = 0; i < members.size() && members[i] < value->items.size(); ++i)
      value = &value->items[members[i]];
    return *value;
  }
  Value& in(Value& slots) const { return const_cast<Value&>(in(static_cast<const Value&>(slots))); }

  bool operator==(const Path&) const = default;
};

struct Leaf {
  evidence::AccessPath name;  // as the source would write it, such as `p->size`
  const Shape* shape = nullptr;
  Path path;
};

// Opaque parts, which saber cannot read, have no leaf. The members of `this` are named without `this->`.
std::vector<Leaf> leavesOf(const evidence::AccessPath& name, const Shape& shape, std::uint32_t slot);

}  // namespace saber::profiler::conversion
