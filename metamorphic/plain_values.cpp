#include "metamorphic/plain_values.h"

#include <algorithm>
#include <cmath>

namespace saber::metamorphic {
namespace {

// The product of two such numbers fits 32 bits, and their sums are still exact to the unit in a float.
constexpr double kLargest = 10'000;
constexpr double kSmallest = 1e-3;
// Keeps each call and each check short.
constexpr std::size_t kMaxWeight = 300;

// Sequences are long enough to have a correlation and a middle value. The range of numbers is small enough to
// give an occasional duplicate.
constexpr std::int64_t kMinLength = 4;
constexpr std::int64_t kMaxLength = 7;
constexpr std::int64_t kRange = 24;
constexpr int kMaxDepth = 3;

bool isModerate(const Value& value) {
  if (!value.isNumber()) return std::ranges::all_of(value.items, isModerate);
  const double size = std::abs(value.asReal());
  return size == 0 || (size >= kSmallest && size <= kLargest);
}

void fill(Value& value, const Shape& shape, Random& random, int depth);

void fillNumber(Value& value, const NumberShape& number, Random& random) {
  // Mostly positive, since many functions accept only positive numbers.
  const std::int64_t least = number.isSigned && random.oneIn(3) ? -kRange : 1;
  if (number.kind == NumberKind::Character) value.setInteger(random.between('b', 'y'));
  if (number.kind == NumberKind::Integer && number.bits >= 8) value.setInteger(random.between(least, kRange));
  // Quarters are exact in a float.
  if (number.kind == NumberKind::Real)
    value.setReal(static_cast<double>(random.between(4 * least, 4 * kRange)) / 4);
}

void fillSequence(Value& value, const SequenceShape& sequence, Random& random, int depth) {
  // Nested sequences all get the minimum length, so that the rows of a matrix are equally long.
  const auto length = depth > 0 ? kMinLength : random.between(kMinLength, kMaxLength);
  if (sequence.length.value_or(0) > kMaxWeight) return;
  value.setItems(ValueKind::List, sequence.length.value_or(length));
  for (Value& item : value.items) {
    item = simplestValue(*sequence.element);
    fill(item, *sequence.element, random, depth + 1);
  }
  if (sequence.arrangement != Arrangement::AsGiven) sortItems(value);
  if (sequence.unique) {
    const auto key = [&](const Value& item) -> const Value& { return sequence.keyed ? item.items[0] : item; };
    value.items.erase(std::ranges::unique(value.items, {}, key).begin(), value.items.end());
  }
}

void fill(Value& value, const Shape& shape, Random& random, int depth) {
  if (depth > kMaxDepth) return;
  if (const auto* number = shape.as<NumberShape>()) fillNumber(value, *number, random);
  if (const auto* sequence = shape.as<SequenceShape>()) fillSequence(value, *sequence, random, depth);
  if (const auto* record = shape.as<RecordShape>()) {
    for (std::size_t index = 0; index < std::min(value.items.size(), record->members.size()); ++index) {
      fill(value.items[index], *record->members[index].shape, random, depth + 1);
    }
  }
  if (const auto* maybe = shape.as<MaybeShape>()) {
    if (value.isNothing() && depth == 0) value = simplestValue(*maybe->inner);
    if (!value.isNothing()) fill(value, *maybe->inner, random, depth);
  }
}

}  // namespace

bool isPlain(const Value& value) {
  return weight(value) <= kMaxWeight && isModerate(value);
}

void makePlain(Value& value, const Shape& shape, Random& random) {
  fill(value, shape, random, 0);
}

}  // namespace saber::metamorphic
