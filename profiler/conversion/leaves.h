// Records are taken apart down to their numbers and lists, so that a field can stand for an argument.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/shape.h"
#include "core/value.h"

namespace saber::profiler {

struct Path {
  std::uint32_t slot = 0;
  std::vector<std::uint32_t> members;

  // `slots` has an item for each slot. A leaf under a null pointer is Nothing.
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
  std::string name;  // as a reader would write it: `p.name`
  const Shape* shape = nullptr;
  Path path;
};

// Opaque parts have no leaf. The members of `this` go by their own names.
std::vector<Leaf> leavesOf(const std::string& name, const Shape& shape, std::uint32_t slot);

}  // namespace saber::profiler
