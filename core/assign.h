// Copies Values quickly, for loops that run once per generated call. On flat lists, which most values are,
// these functions are several times faster than `=`. Neither value may contain the other.
#pragma once

#include <span>

#include "core/value.h"

namespace saber {

void assignItems(Value& to, std::span<const Value> items);

inline void assign(Value& to, const Value& from) {
  to.kind = from.kind;
  to.tag = from.tag;
  to.bits = from.bits;
  if (!to.items.empty() || !from.items.empty()) assignItems(to, from.items);
}

}  // namespace saber
