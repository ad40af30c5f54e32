#include "metamorphic/checkers.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace saber::metamorphic {
namespace {

// Kabu's bound on Pearson's coefficient.
constexpr double kCorrelated = 0.9;
// As loose as the comparison of a Change's reals.
constexpr Tolerance kTolerance{1e-5, 1};

Outcome holdsIf(bool condition) {
  return condition ? Outcome::Holds : Outcome::Fails;
}

std::size_t nonZeros(const Series& series) {
  return series.numbers.size() - std::ranges::count(series.numbers, 0.0);
}

Outcome sameness(const Observation& seen, bool isSame) {
  const bool isEmpty = seen.before.isNothing() || (seen.before.isList() && seen.before.items.empty());
  return isSame && isEmpty ? Outcome::CannotTell : holdsIf(isSame);
}

Outcome equal(const Observation& seen) {
  return sameness(seen, order(seen.before, seen.after) == 0);
}

Outcome nearlyEqual(const Observation& seen) {
  return sameness(seen, agree(seen.before, seen.after, kTolerance));
}

// One number has some offset and some ratio to any other, so a scalar must have those of the input.
Outcome additive(const Observation& seen) {
  const Change& output = seen.output;
  const std::optional<double> offset = output.offset();
  if (output.before.isScalar()) {
    const std::optional<double> wanted = seen.input.offset();
    if (!offset || !wanted || *offset == 0) return Outcome::Fails;
    return holdsIf(output.isClose(output.before.numbers[0] + *wanted, output.after.numbers[0]));
  }
  if (output.before.numbers.size() < 2) return Outcome::CannotTell;
  return holdsIf(offset && !output.isClose(*offset, 0));
}

Outcome multiplicative(const Observation& seen) {
  const Change& output = seen.output;
  const bool isScalar = output.before.isScalar();
  if (nonZeros(output.before) < (isScalar ? 1U : 2U)) return Outcome::CannotTell;
  const std::optional<double> ratio = output.ratio();
  if (!ratio || *ratio == 0 || output.isClose(std::abs(*ratio), 1)) return Outcome::Fails;
  if (!isScalar) return Outcome::Holds;
  const std::optional<double> wanted = seen.input.ratio();
  return holdsIf(wanted && output.isClose(*ratio, *wanted));
}

Outcome negatable(const Observation& seen) {
  if (nonZeros(seen.output.before) + nonZeros(seen.output.after) == 0) return Outcome::CannotTell;
  const std::optional<double> ratio = seen.output.ratio();
  return holdsIf(ratio && seen.output.isClose(*ratio, -1));
}

bool isReverseOf(const Value& left, const Value& right) {
  return std::equal(left.items.begin(), left.items.end(), right.items.rbegin(), right.items.rend(),
                    [](const Value& one, const Value& other) { return agree(one, other, kTolerance); });
}

Outcome invertible(const Observation& seen) {
  if (!seen.before.isList()) return Outcome::Fails;
  if (isReverseOf(seen.before, seen.before)) return Outcome::CannotTell;
  return holdsIf(isReverseOf(seen.before, seen.after));
}

Outcome shufflable(const Observation& seen) {
  if (!seen.before.isList() || seen.before.items.size() != seen.after.items.size()) return Outcome::Fails;
  if (agree(seen.before, seen.after, kTolerance)) return Outcome::CannotTell;
  std::array sorted{seen.before, seen.after};
  for (Value& list : sorted) sortItems(list);
  return holdsIf(agree(sorted[0], sorted[1], kTolerance));
}

enum class Extreme : std::uint8_t { Max, Min, Middle };

// Whether `larger` has items that `smaller` lacks, at that end.
bool extends(const Series& smaller, const Series& larger, Extreme extreme) {
  if (larger.length <= smaller.length || smaller.numbers.empty() || larger.numbers.empty()) return false;
  const auto [oldMin, oldMax] = std::ranges::minmax(smaller.numbers);
  const auto [newMin, newMax] = std::ranges::minmax(larger.numbers);
  if (extreme == Extreme::Max) return newMax > oldMax;
  if (extreme == Extreme::Min) return newMin < oldMin;
  return newMin == oldMin && newMax == oldMax;
}

// A scalar has no items, so the input's say which extreme is meant.
Outcome inclusion(Change input, Change output, Extreme extreme) {
  if (output.before.isScalar() && output.after.isScalar()) {
    if (!extends(input.before, input.after, extreme)) return Outcome::Fails;
    const double before = output.before.numbers[0];
    const double after = output.after.numbers[0];
    return output.isClose(before, after) ? Outcome::CannotTell : holdsIf(after > before);
  }
  if (output.before.numbers.empty()) return Outcome::CannotTell;
  return holdsIf(extends(output.before, output.after, extreme));
}

template <Extreme Which>
Outcome inclusive(const Observation& seen) {
  const Outcome outcome = inclusion(seen.input, seen.output, Which);
  const bool grewOtherwise = seen.output.before.hasSequence && seen.output.growth() != 1;
  return outcome == Outcome::Holds && grewOtherwise ? Outcome::Fails : outcome;
}

template <Extreme Which>
Outcome exclusive(const Observation& seen) {
  return inclusion({seen.input.after, seen.input.before}, {seen.output.after, seen.output.before}, Which);
}

Outcome correlation(const Observation& seen, Outcome (*judge)(double input, double output)) {
  if (!seen.output.before.hasSequence || seen.input.growth() != 0) return Outcome::Fails;
  const std::optional<double> input = seen.input.correlation();
  const std::optional<double> output = seen.output.correlation();
  return input && output ? judge(*input, *output) : Outcome::CannotTell;
}

template <int Sign>
Outcome correlated(const Observation& seen) {
  return correlation(seen, [](double input, double output) {
    return holdsIf(std::abs(input) > kCorrelated && std::abs(output) > kCorrelated &&
                   input * output * Sign > 0);
  });
}

Outcome constructsCorrelation(const Observation& seen) {
  return correlation(seen, [](double input, double output) {
    return std::abs(input) > kCorrelated ? Outcome::CannotTell : holdsIf(std::abs(output) > kCorrelated);
  });
}

Outcome size(const Observation& seen) {
  if (!seen.output.before.hasSequence || seen.output.growth() != seen.input.growth()) return Outcome::Fails;
  return seen.input.growth() == 0 ? Outcome::CannotTell : Outcome::Holds;
}

constexpr auto kCheckers = std::to_array<Checker>({
    {"equal", "leaves {} unchanged", equal},
    {"equal within tolerance", "leaves {} unchanged but for rounding", nearlyEqual, "equal"},
    {"additive", "adds an offset to {}", additive},
    {"multiplicative", "multiplies {} by a constant", multiplicative},
    {"negatable", "negates {}", negatable},
    {"invertible", "reverses {}", invertible},
    {"shufflable", "reorders {}", shufflable},
    {"inclusive by max", "raises {}, or gives it a new maximum", inclusive<Extreme::Max>},
    {"inclusive by min", "raises {}, or gives it a new minimum", inclusive<Extreme::Min>},
    {"inclusive by middle", "raises {}, or gives it a middle value", inclusive<Extreme::Middle>},
    {"exclusive by max", "lowers {}, or removes its maximum", exclusive<Extreme::Max>},
    {"exclusive by min", "lowers {}, or removes its minimum", exclusive<Extreme::Min>},
    {"exclusive by middle", "lowers {}, or removes a middle value from it", exclusive<Extreme::Middle>},
    {"directly correlated", "moves {} in step with it", correlated<1>},
    {"inversely correlated", "moves {} the opposite way", correlated<-1>},
    {"constructs a correlation", "keeps the trend of {}", constructsCorrelation},
    {"size", "changes the size of {} as much", size},
});

}  // namespace

std::span<const Checker> checkers() {
  return kCheckers;
}

}  // namespace saber::metamorphic
