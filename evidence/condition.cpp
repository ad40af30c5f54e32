#include "evidence/condition.h"

#include <algorithm>
#include <cmath>

namespace saber::evidence {
namespace {

using Kind = InputTest::Kind;

bool isInAlphabet(std::uint64_t character, Kind alphabet) {
  const auto isBetween = [&](std::uint64_t first, std::uint64_t last) {
    return first <= character && character <= last;
  };
  if (alphabet == Kind::IsDigits) return isBetween('0', '9');
  if (alphabet == Kind::IsLowercase) return isBetween('a', 'z');
  if (alphabet == Kind::IsLetters) return isBetween('a', 'z') || isBetween('A', 'Z');
  return alphabet == Kind::IsPrintable ? isBetween(' ', '~') : isBetween(0, 127);
}

bool isComparable(const Value& value) {
  return value.isNumber() && !std::isnan(value.asReal());
}

bool passesOnList(const InputTest& test, const Value& list) {
  const auto isBefore = [](const Value& one, const Value& other) { return order(one, other) < 0; };
  const std::vector<Value>& items = list.items;
  if (test.kind == Kind::SizeAtLeast) return std::ssize(items) >= test.bound;
  if (test.kind == Kind::SizeAtMost) return std::ssize(items) <= test.bound;
  if (test.kind == Kind::IsSorted) return std::ranges::is_sorted(items, isBefore);
  if (test.kind == Kind::IsDistinct) {
    Value sorted = list;
    sortItems(sorted);
    return std::ranges::adjacent_find(sorted.items) == sorted.items.end();
  }
  return std::ranges::all_of(items, [&](const Value& item) {
    return test.kind == Kind::ItemsAtLeast ? isComparable(item) && !isBefore(item, Value::integer(test.bound))
                                           : isInAlphabet(item.bits, test.kind);
  });
}

}  // namespace

bool InputTest::passes(const Value& input, const Value& other) const {
  if (kind == Kind::IsNotNull) return !input.isNothing();
  if (kind == Kind::IsAsLongAsOther) return input.items.size() == other.items.size();
  if (kind >= Kind::SizeAtLeast && !takesTwoInputs()) return input.isList() && passesOnList(*this, input);
  if (!isComparable(input) || (takesTwoInputs() && !isComparable(other))) return false;
  const std::weak_ordering ordering =
      takesTwoInputs() ? order(input, other) : order(input, Value::integer(bound));
  switch (kind) {
    case Kind::AtLeast:
      return ordering >= 0;
    case Kind::Above:
      return ordering > 0;
    case Kind::AtMost:
    case Kind::AtMostOther:
      return ordering <= 0;
    case Kind::BelowOther:
      return ordering < 0;
    case Kind::IsFinite:
      return std::isfinite(input.asReal());
    default:
      return ordering != 0;
  }
}

}  // namespace saber::evidence
