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

// Of a shape that is not Real.
inline Range rangeOf(const NumberShape& shape) {
  if (shape.kind == NumberKind::Boolean) return {0, 1};
  const __int128 count = static_cast<__int128>(1) << shape.bits;
  return shape.isSigned ? Range{-count / 2, count / 2 - 1} : Range{0, count - 1};
}

// False if the shape cannot hold the number exactly.
bool convertNumber(const Value& from, const NumberShape& shape, Value& to);

// Sets the number that a cast to the shape would give.
void setCast(Value& value, const NumberShape& shape, std::int64_t number);
void setCastReal(Value& value, const NumberShape& shape, double number);

// Where a type's behaviour tends to change: its ends, and those of the narrower types.
std::vector<Value> boundariesOf(const NumberShape& shape);

}  // namespace saber::generation
