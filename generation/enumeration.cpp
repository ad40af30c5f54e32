#include "generation/enumeration.h"

#include <algorithm>

#include "generation/numbers.h"

namespace saber::generation {
namespace {

// Only a recursive shape is nested deeper than this.
constexpr int kDeepest = 8;

// The count is exact up to `limit`. Any greater result means "too many".
std::size_t countUpTo(const Shape& shape, std::size_t limit, int depth) {
  const std::size_t tooMany = limit + 1;
  if (depth > kDeepest) return tooMany;
  if (shape.as<OpaqueShape>()) return 1;
  if (const auto* number = shape.as<NumberShape>()) {
    if (!number->enumerators.empty()) return number->enumerators.size();
    if (number->kind == NumberKind::Boolean) return 2;
    return number->bits < 32 && number->kind != NumberKind::Real ? std::size_t{1} << number->bits : tooMany;
  }
  if (const auto* maybe = shape.as<MaybeShape>()) return 1 + countUpTo(*maybe->inner, limit, depth + 1);
  std::size_t count = 1;
  if (const auto* record = shape.as<RecordShape>()) {
    for (std::size_t i = 0; i < record->members.size() && count <= limit; ++i)
      count *= std::min(countUpTo(*record->members[i].shape, limit, depth + 1), tooMany);
    return count;
  }
  const auto* sequence = shape.as<SequenceShape>();
  if (!sequence || !sequence->length || sequence->zeroFree) return tooMany;
  const std::size_t each = std::min(countUpTo(*sequence->element, limit, depth + 1), tooMany);
  for (std::size_t i = 0; i < *sequence->length && count <= limit; ++i) count *= each;
  return count;
}

// Treats `number` as having one digit for each part of the value. Returns the digits that are left.
std::size_t takeDigits(Value& value, const Shape& shape, std::size_t number) {
  if (const auto* record = shape.as<RecordShape>()) {
    value.setItems(ValueKind::Record, record->members.size());
    for (std::size_t i = 0; i < value.items.size(); ++i)
      number = takeDigits(value.items[i], *record->members[i].shape, number);
    return number;
  }
  if (const auto* sequence = shape.as<SequenceShape>()) {
    value.setItems(ValueKind::List, sequence->length.value_or(0));
    for (Value& item : value.items) number = takeDigits(item, *sequence->element, number);
    return number;
  }
  const std::size_t count = countUpTo(shape, UINT32_MAX - 1, 0);
  const std::size_t digit = number % count;
  if (const auto* maybe = shape.as<MaybeShape>()) {
    digit == 0 ? value.set(ValueKind::Nothing) : setNthValue(value, *maybe->inner, digit - 1);
  } else if (const auto* held = shape.as<NumberShape>()) {
    setCast(value, *held,
            held->enumerators.empty() ? static_cast<std::int64_t>(digit) : held->enumerators[digit].value);
  } else {
    value.set(ValueKind::Unknown);
  }
  return number / count;
}

}  // namespace

std::optional<std::size_t> countValues(const Shape& shape, std::size_t limit) {
  const std::size_t count = countUpTo(shape, limit, 0);
  return count <= limit ? std::optional(count) : std::nullopt;
}

void setNthValue(Value& value, const Shape& shape, std::size_t number) {
  takeDigits(value, shape, number);
}

}  // namespace saber::generation
