#include "generation/numbers.h"

#include <algorithm>
#include <cmath>

namespace saber::generation {
namespace {

bool isEnumerator(const NumberShape& shape, std::int64_t number) {
  return std::any_of(shape.enumerators.begin(), shape.enumerators.end(),
                     [&](const Enumerator& enumerator) { return enumerator.value == number; });
}

}  // namespace

bool convertNumber(const Value& from, const NumberShape& shape, Value& to) {
  if (!from.isNumber()) return false;
  if (shape.kind == NumberKind::Real) {
    setCastReal(to, shape, from.asReal());
    return order(from, to) == 0;
  }
  __int128 number = 0;
  if (from.isWhole()) {
    number = from.asWide();
  } else {
    const double real = from.asReal();
    if (real != std::trunc(real) || std::abs(real) >= 0x1p64) return false;
    number = static_cast<__int128>(real);
  }
  if (!rangeOf(shape).holds(number)) return false;
  if (!shape.enumerators.empty() && !isEnumerator(shape, static_cast<std::int64_t>(number))) return false;
  if (number < 0) {
    to.setInteger(static_cast<std::int64_t>(number));
  } else {
    to.setNatural(static_cast<std::uint64_t>(number));
  }
  return true;
}

void setCast(Value& value, const NumberShape& shape, std::int64_t number) {
  const auto bits = static_cast<std::uint64_t>(number);
  const unsigned spare = 64 - shape.bits;
  if (shape.kind == NumberKind::Real) {
    setCastReal(value, shape, static_cast<double>(number));
  } else if (shape.kind == NumberKind::Boolean) {
    value.setNatural(bits & 1U);
  } else if (!shape.enumerators.empty()) {
    value.setInteger(isEnumerator(shape, number) ? number
                                                 : shape.enumerators[bits % shape.enumerators.size()].value);
  } else if (shape.isSigned) {
    value.setInteger(static_cast<std::int64_t>(bits << spare) >> spare);
  } else {
    value.setNatural(bits << spare >> spare);
  }
}

void setCastReal(Value& value, const NumberShape& shape, double number) {
  if (shape.kind == NumberKind::Real) {
    value.setReal(shape.bits == 32 ? static_cast<float>(number) : number);
  } else {
    setCast(value, shape, std::abs(number) < 0x1p63 ? static_cast<std::int64_t>(number) : 0);
  }
}

std::vector<Value> boundariesOf(const NumberShape& shape) {
  std::vector<Value> boundaries;
  const auto offer = [&](const Value& candidate) {
    if (Value fitted; convertNumber(candidate, shape, fitted)) boundaries.push_back(fitted);
  };
  for (const Enumerator& enumerator : shape.enumerators) offer(Value::integer(enumerator.value));
  for (const std::int64_t number : {0, 1, -1, 2}) offer(Value::integer(number));
  for (const unsigned bits : {7U, 8U, 15U, 16U, 24U, 31U, 32U, 63U}) {
    const std::uint64_t power = std::uint64_t{1} << bits;
    offer(Value::natural(power - 1));
    offer(Value::natural(power));
    offer(Value::integer(static_cast<std::int64_t>(0 - power)));
    offer(Value::integer(static_cast<std::int64_t>(1 - power)));
  }
  offer(Value::natural(~std::uint64_t{0}));
  for (const double real : {0.5, -0.5, 1.5, 2.5, -2.5, 0x1p-20}) offer(Value::real(real));
  return boundaries;
}

}  // namespace saber::generation
