// Copies for the loops that run once for each generated call. They are several times as fast as `=` on the
// flat lists that most values are. The target must not hold the source, nor be part of it.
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
