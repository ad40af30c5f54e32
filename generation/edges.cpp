#include "generation/edges.h"

#include <algorithm>
#include <bit>

#include "generation/number_line.h"
#include "generation/parts.h"

namespace saber::generation {
namespace {

// The items of lists are left out, because a list may have to stay sorted.
std::vector<Part> movableNumbers(Value& input, const Shape& shape) {
  std::vector<Part> parts = outermostParts(input, shape, [](const Part& part) {
    return part.shape->as<NumberShape>() || part.shape->as<SequenceShape>();
  });
  std::erase_if(parts, [](const Part& part) {
    const auto* number = part.shape->as<NumberShape>();
    return !number || (number->kind != NumberKind::Integer && number->kind != NumberKind::Real);
  });
  return parts;
}

// An integer mostly moves by a short distance, or by no more than its own size.
__int128 anyDistance(__int128 from, const NumberShape& shape, Random& random) {
  constexpr std::int64_t kBitsOfShortDistance = 7;
  const auto ownBits =
      static_cast<std::int64_t>(std::bit_width(static_cast<std::uint64_t>(from < 0 ? -from : from)));
  const std::int64_t most = random.oneIn(2) ? kBitsOfShortDistance : std::max(ownBits, kBitsOfShortDistance);
  const std::int64_t bits =
      shape.kind == NumberKind::Real ? shape.bits - random.between(2, 16) : random.between(most / 2, most);
  const __int128 distance = 2 + (random.next() >> (64 - bits));
  return random.oneIn(2) ? distance : -distance;
}

}  // namespace

std::optional<Edge> findEdge(Value input, const Shape& shape, Random& random, Behaviour behaviourOn) {
  const std::vector<Part> numbers = movableNumbers(input, shape);
  if (numbers.empty()) return std::nullopt;
  const Part& part = random.pick(numbers);
  const NumberShape& number = *part.shape->as<NumberShape>();
  const auto behaviourAt = [&](__int128 position) {
    setPosition(*part.value, number, position);
    return behaviourOn(input);
  };
  const Range range = positionsOf(number);
  const __int128 start = std::clamp(positionOf(*part.value, number), range.low, range.high);
  __int128 inside = start;
  __int128 outside = std::clamp(start + anyDistance(start, number, random), range.low, range.high);
  const std::optional<Hash> own = behaviourAt(inside);
  std::optional<Hash> other = behaviourAt(outside);
  if (!own || !other || own == other) return std::nullopt;

  const int step = outside > inside ? 1 : -1;
  if (behaviourAt(inside + step) != own) return std::nullopt;
  for (inside += step; inside + step != outside;) {
    const __int128 middle = inside + (outside - inside) / 2;
    const std::optional<Hash> seen = behaviourAt(middle);
    if (!seen) return std::nullopt;
    if (seen == own) {
      inside = middle;
    } else {
      outside = middle;
      other = seen;
    }
  }
  Edge edge{.kind = *own + *other};
  setPosition(*part.value, number, inside);
  edge.inputs[0] = input;
  setPosition(*part.value, number, outside);
  edge.inputs[1] = std::move(input);
  return edge;
}

}  // namespace saber::generation
