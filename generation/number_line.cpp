#include "generation/number_line.h"

#include <bit>
#include <cmath>
#include <limits>

namespace saber::generation {

Range positionsOf(const NumberShape& shape) {
  if (shape.kind != NumberKind::Real) return rangeOf(shape);
  const double largest =
      shape.bits == 32 ? double{std::numeric_limits<float>::max()} : std::numeric_limits<double>::max();
  const __int128 last = positionOf(Value::real(largest), shape);
  return {-last, last};
}

// The bits of a positive floating-point number grow with its value.
__int128 positionOf(const Value& number, const NumberShape& shape) {
  if (shape.kind != NumberKind::Real) return number.asWide();
  const double size = std::abs(number.asReal());
  const __int128 bits = shape.bits == 32 ? std::bit_cast<std::uint32_t>(static_cast<float>(size))
                                         : std::bit_cast<std::uint64_t>(size);
  return number.asReal() < 0 ? -bits : bits;
}

void setPosition(Value& number, const NumberShape& shape, __int128 position) {
  if (shape.kind != NumberKind::Real) return setCast(number, shape, static_cast<std::int64_t>(position));
  const auto bits = static_cast<std::uint64_t>(position < 0 ? -position : position);
  const double size = shape.bits == 32 ? double{std::bit_cast<float>(static_cast<std::uint32_t>(bits))}
                                       : std::bit_cast<double>(bits);
  number.setReal(position < 0 ? -size : size);
}

}  // namespace saber::generation
