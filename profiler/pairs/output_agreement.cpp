#include "profiler/pairs/output_agreement.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "generation/conform.h"

namespace saber::profiler::pairs {
namespace {

using namespace conversion;

std::uint8_t leastRealBits(const Shape& shape, int depth, std::uint8_t least) {
  if (const auto* number = shape.as<NumberShape>(); number && number->kind == NumberKind::Real)
    return least == 0 ? number->bits : std::min(least, number->bits);
  if (depth == 0) return least;
  if (const auto* maybe = shape.as<MaybeShape>()) return leastRealBits(*maybe->inner, depth - 1, least);
  if (const auto* sequence = shape.as<SequenceShape>())
    return leastRealBits(*sequence->element, depth - 1, least);
  if (const auto* record = shape.as<RecordShape>()) {
    for (const Member& member : record->members) least = leastRealBits(*member.shape, depth - 1, least);
  }
  return least;
}

struct Terms {
  double largest = 0;
  std::size_t count = 0;

  void add(const Value& value) {
    if (value.isNumber() && std::isfinite(value.asReal())) {
      largest = std::max(largest, std::abs(value.asReal()));
      ++count;
    }
    for (const Value& item : value.items) add(item);
  }
};

// The rounding error of a sum is relative to its largest term, and that of a sum of products to the largest
// product. A single input has nothing to cancel against, so a large one must not make every result
// acceptable.
Tolerance toleranceFor(const Terms& terms, bool isSingle) {
  constexpr double kLargestLoneTerm = 1000;
  const double largest = terms.count > 1 ? terms.largest : std::min(terms.largest, kLargestLoneTerm);
  return {isSingle ? 1e-5 : 1e-11, std::max(largest, largest * largest * (isSingle ? 1e-2 : 1e-4))};
}

// Whether both hold the same C string, and one has only zeros after it, as strncpy leaves.
bool differOnlyInPadding(const Value& first, const Value& second) {
  // Nothing stands for a missing terminator.
  const auto isZero = [](const Value& item) { return item.bits == 0 && !item.isNothing(); };
  const auto firstEnd = std::ranges::find_if(first.items, isZero);
  const auto secondEnd = std::ranges::find_if(second.items, isZero);
  const auto isPadded = [&](const Value& text, auto end) {
    return end != text.items.end() && std::all_of(end, text.items.end(), isZero);
  };
  const bool areTerminated = first.items.size() != second.items.size() ||
                             (firstEnd != first.items.end() && secondEnd != second.items.end());
  return first.isList() && second.isList() && areTerminated &&
         std::equal(first.items.begin(), firstEnd, second.items.begin(), secondEnd,
                    [](const Value& a, const Value& b) {
                      return static_cast<std::uint8_t>(a.bits) == static_cast<std::uint8_t>(b.bits);
                    }) &&
         (isPadded(first, firstEnd) || isPadded(second, secondEnd));
}

// Takes two values that are equal.
bool differInSignOfZero(const Value& first, const Value& second) {
  if (first.kind == ValueKind::Real && second.kind == ValueKind::Real)
    return first.asReal() == 0 && first.bits != second.bits;
  return !std::ranges::equal(first.items, second.items, std::not_fn(differInSignOfZero));
}

bool isUnordered(const Shape& shape) {
  if (const auto* maybe = shape.as<MaybeShape>()) return isUnordered(*maybe->inner);
  const auto* sequence = shape.as<SequenceShape>();
  return sequence && sequence->arrangement == Arrangement::Unordered;
}

}  // namespace

bool areComparable(const OutputPort& first, const OutputPort& second) {
  if (first.view != View::Plain && second.view != View::Plain)
    return first.view == View::Prefix && second.view == View::Prefix;
  if (first.view != View::Plain || second.view != View::Plain) {
    // A view translates between two idioms. If both functions use the same idiom, it would only hide a
    // difference.
    const OutputPort& view = first.view == View::Plain ? second : first;
    const OutputPort& plain = first.view == View::Plain ? first : second;
    if (plain.isPrinted && view.view >= View::Line) return false;
    if (view.view == View::Guarded && !plain.shape->as<MaybeShape>()) return false;
  } else if (first.shape->as<MaybeShape>() && second.shape->as<MaybeShape>()) {
    return true;  // pointers of any types may be the same Place
  }
  return generation::convertible(*first.shape, *second.shape);
}

OutputAgreement::OutputAgreement(const OutputPort& first, const OutputPort& second)
    : ignoresOrder_(isUnordered(*first.shape) || isUnordered(*second.shape)),
      holdsCStrings_(first.holdsCString && second.holdsCString),
      realBits_(leastRealBits(*first.shape, 4, leastRealBits(*second.shape, 4, 0))) {}

Match OutputAgreement::matchNumbers(const Value& first, const Value& second,
                                    const execution::Input& input) const {
  if (realBits_ == 0) return Match::None;
  Terms terms;
  terms.add(input);
  Tolerance tolerance = toleranceFor(terms, realBits_ == 32);
  if (agree(first, second, {tolerance.relative, 0})) return Match::Rounded;
  // Terms near the limit of their type can overflow in one order and not in another. Two have only one order.
  const double largestSquarable = realBits_ == 32 ? 1e18 : 1e150;
  if (terms.count > 2 && tolerance.scale > largestSquarable * largestSquarable && first.isNumber() &&
      second.isNumber() && !first.isWhole() && !second.isWhole())
    return Match::Cancelled;
  // An integer is exact, so a large difference from it cannot be a rounding error of the same sum.
  if (first.isWhole() || second.isWhole()) tolerance.scale = std::min(tolerance.scale, 1.0);
  return agree(first, second, tolerance) ? Match::Cancelled : Match::None;
}

Match OutputAgreement::match(const Value& first, const Value& second, const execution::Input& input,
                             evidence::Likeness likeness) const {
  if (agree(first, second, {0}))
    return realBits_ != 0 && differInSignOfZero(first, second) ? Match::Rounded : Match::Exact;
  if (likeness != evidence::Likeness::None && first.isWhole() && second.isWhole()) {
    const bool areAlike =
        first.bits != 0 && second.bits != 0 &&
        (likeness == evidence::Likeness::Truth || (first.asWide() < 0) == (second.asWide() < 0));
    return areAlike ? Match::Exact : Match::None;
  }
  if (holdsCStrings_) return differOnlyInPadding(first, second) ? Match::UpToTerminator : Match::None;
  if (!ignoresOrder_) return matchNumbers(first, second, input);
  Value left = first;
  Value right = second;
  sortItems(left);
  sortItems(right);
  return agree(left, right, {0}) ? Match::Exact : matchNumbers(left, right, input);
}

}  // namespace saber::profiler::pairs
