// Number helpers for input generation: the range of a numeric type, exact and truncating conversions to it,
// and its boundary values. A NumberShape describes the type: its kind, width and signedness.
#pragma once

#include <cstdint>
#include <vector>

#include "core/shape.h"
#include "core/value.h"

namespace saber::generation {

struct Range {
  __int128 low;
  __int128 high;

  bool holds(__int128 number) const { return low <= number && number <= high; }
};

// The shape must not be floating-point.
inline Range rangeOf(const NumberShape& shape) {
  if (shape.kind == NumberKind::Boolean) return {0, 1};
  const __int128 count = static_cast<__int128>(1) << shape.bits;
  return shape.isSigned ? Range{-count / 2, count / 2 - 1} : Range{0, count - 1};
}

// Returns false if the shape cannot hold the number exactly.
bool convertNumber(const Value& from, const NumberShape& shape, Value& to);

// Sets `value` to the number that a cast to the shape's type would give.
void setCast(Value& value, const NumberShape& shape, std::int64_t number);
void setCastReal(Value& value, const NumberShape& shape, double number);

// Returns the values at which behaviour tends to change: the limits of the type and of all narrower types.
std::vector<Value> boundariesOf(const NumberShape& shape);

}  // namespace saber::generation
