#include "core/value.h"

#include <algorithm>
#include <cmath>

namespace saber {
namespace {

// A long double holds every 64-bit integer and every double exactly.
long double exactly(const Value& number) {
  if (number.kind == ValueKind::Real) return number.asReal();
  if (number.kind == ValueKind::Large) return static_cast<long double>(number.bits);
  return static_cast<long double>(number.asInteger());
}

std::weak_ordering orderNumbers(const Value& left, const Value& right) {
  if (left.kind == ValueKind::Integer && right.kind == ValueKind::Integer)
    return left.asInteger() <=> right.asInteger();
  if (left.kind == right.kind && left.bits == right.bits) return std::weak_ordering::equivalent;
  const long double a = exactly(left);
  const long double b = exactly(right);
  if (std::isnan(a) || std::isnan(b)) return std::isnan(a) <=> std::isnan(b);
  if (a == b) return std::weak_ordering::equivalent;
  return a < b ? std::weak_ordering::less : std::weak_ordering::greater;
}

// A fast path for the common case. It saves a recursive call for each item of a list.
bool isSameLeaf(const Value& left, const Value& right) {
  return left.bits == right.bits && left.kind == right.kind && left.isNumber();
}

std::uint64_t canonicalBits(double real) {
  if (std::isnan(real)) return 0x7ff8'0000'0000'0000;
  if (real != std::trunc(real) || real < -0x1p63 || real >= 0x1p64) return std::bit_cast<std::uint64_t>(real);
  return real < 0 ? static_cast<std::uint64_t>(static_cast<std::int64_t>(real))
                  : static_cast<std::uint64_t>(real);
}

}  // namespace

Value Value::text(std::string_view bytes) {
  Value value = list();
  value.items.reserve(bytes.size());
  for (const char c : bytes) value.items.push_back(integer(static_cast<unsigned char>(c)));
  return value;
}

std::string Value::asText() const {
  std::string bytes;
  bytes.reserve(items.size());
  for (const Value& item : items) bytes += static_cast<char>(item.bits);
  return bytes;
}

std::weak_ordering order(const Value& left, const Value& right) {
  if (left.isNumber() && right.isNumber()) return orderNumbers(left, right);
  if (left.kind != right.kind) return left.kind <=> right.kind;
  if (left.bits != right.bits) return left.bits <=> right.bits;
  if (left.kind == ValueKind::Snapshot) return left.tag <=> right.tag;
  const std::size_t shared = std::min(left.items.size(), right.items.size());
  for (std::size_t i = 0; i < shared; ++i) {
    if (isSameLeaf(left.items[i], right.items[i])) continue;
    if (const std::weak_ordering found = order(left.items[i], right.items[i]); found != 0) return found;
  }
  return left.items.size() <=> right.items.size();
}

void sortItems(Value& list) {
  const auto before = [](const Value& left, const Value& right) { return order(left, right) < 0; };
  if (!std::is_sorted(list.items.begin(), list.items.end(), before))
    std::sort(list.items.begin(), list.items.end(), before);
}

Hash hashValue(const Value& value, Hash state) {
  if (value.isWhole()) return mix(state, value.bits);
  if (value.kind == ValueKind::Real) return mix(state, canonicalBits(value.asReal()));
  const std::uint64_t extra = value.kind == ValueKind::Snapshot ? value.tag : value.items.size();
  state = mix(state + static_cast<Hash>(value.kind) + 1, value.bits ^ (extra << 32U));
  for (const Value& item : value.items)
    state = item.isWhole() ? mix(state, item.bits) : hashValue(item, state);
  return state;
}

bool agree(const Value& left, const Value& right, Tolerance tolerance) {
  if (left.isWhole() && right.isWhole()) return left.kind == right.kind && left.bits == right.bits;
  if (left.isNumber() && right.isNumber()) {
    if (orderNumbers(left, right) == 0) return true;
    const double a = left.asReal();
    const double b = right.asReal();
    if (!std::isfinite(a) || !std::isfinite(b)) return false;
    return std::abs(a - b) <= tolerance.relative * std::max({std::abs(a), std::abs(b), tolerance.scale});
  }
  return left.kind == right.kind && left.bits == right.bits &&
         std::equal(
             left.items.begin(), left.items.end(), right.items.begin(), right.items.end(),
             [&](const Value& a, const Value& b) { return isSameLeaf(a, b) || agree(a, b, tolerance); });
}

std::size_t weight(const Value& value) {
  std::size_t total = 1;
  for (const Value& item : value.items) total += item.items.empty() ? 1 : weight(item);
  return total;
}

}  // namespace saber
