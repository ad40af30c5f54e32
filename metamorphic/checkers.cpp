#include "metamorphic/checkers.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace saber::metamorphic {
namespace {

// The Pearson coefficient above which two series count as correlated, as in the Kabu tool.
constexpr double kCorrelated = 0.9;
// The same tolerance that Change::isClose uses for floating-point numbers.
constexpr Tolerance kTolerance{1e-5, 1};

CheckResult holdsIf(bool condition) {
  return condition ? CheckResult::Holds : CheckResult::Fails;
}

std::size_t nonZeros(const Series& series) {
  return series.numbers.size() - std::ranges::count(series.numbers, 0.0);
}

CheckResult sameness(const Observation& seen, bool isSame) {
  const bool isEmpty = seen.before.isNothing() || (seen.before.isList() && seen.before.items.empty());
  return isSame && isEmpty ? CheckResult::CannotTell : holdsIf(isSame);
}

CheckResult equal(const Observation& seen) {
  return sameness(seen, order(seen.before, seen.after) == 0);
}

CheckResult nearlyEqual(const Observation& seen) {
  return sameness(seen, agree(seen.before, seen.after, kTolerance));
}

// Any two numbers have some offset and some ratio, so a scalar output must have the same offset or ratio as
// the input.
CheckResult additive(const Observation& seen) {
  const Change& output = seen.output;
  const std::optional<double> offset = output.offset();
  if (output.before.isScalar()) {
    const std::optional<double> wanted = seen.input.offset();
    if (!offset || !wanted || *offset == 0) return CheckResult::Fails;
    return holdsIf(output.isClose(output.before.numbers[0] + *wanted, output.after.numbers[0]));
  }
  if (output.before.numbers.size() < 2) return CheckResult::CannotTell;
  return holdsIf(offset && !output.isClose(*offset, 0));
}

CheckResult multiplicative(const Observation& seen) {
  const Change& output = seen.output;
  const bool isScalar = output.before.isScalar();
  if (nonZeros(output.before) < (isScalar ? 1U : 2U)) return CheckResult::CannotTell;
  const std::optional<double> ratio = output.ratio();
  if (!ratio || *ratio == 0 || output.isClose(std::abs(*ratio), 1)) return CheckResult::Fails;
  if (!isScalar) return CheckResult::Holds;
  const std::optional<double> wanted = seen.input.ratio();
  return holdsIf(wanted && output.isClose(*ratio, *wanted));
}

CheckResult negatable(const Observation& seen) {
  if (nonZeros(seen.output.before) + nonZeros(seen.output.after) == 0) return CheckResult::CannotTell;
  const std::optional<double> ratio = seen.output.ratio();
  return holdsIf(ratio && seen.output.isClose(*ratio, -1));
}

bool isReverseOf(const Value& left, const Value& right) {
  return std::equal(left.items.begin(), left.items.end(), right.items.rbegin(), right.items.rend(),
                    [](const Value& one, const Value& other) { return agree(one, other, kTolerance); });
}

CheckResult invertible(const Observation& seen) {
  if (!seen.before.isList()) return CheckResult::Fails;
  if (isReverseOf(seen.before, seen.before)) return CheckResult::CannotTell;
  return holdsIf(isReverseOf(seen.before, seen.after));
}

CheckResult shufflable(const Observation& seen) {
  if (!seen.before.isList() || seen.before.items.size() != seen.after.items.size()) return CheckResult::Fails;
  if (agree(seen.before, seen.after, kTolerance)) return CheckResult::CannotTell;
  std::array sorted{seen.before, seen.after};
  for (Value& list : sorted) sortItems(list);
  return holdsIf(agree(sorted[0], sorted[1], kTolerance));
}

enum class Extreme : std::uint8_t { Max, Min, Middle };

// Whether `larger` is longer than `smaller` and has a new maximum, a new minimum, or neither, as `extreme`
// asks.
bool extends(const Series& smaller, const Series& larger, Extreme extreme) {
  if (larger.length <= smaller.length || smaller.numbers.empty() || larger.numbers.empty()) return false;
  const auto [oldMin, oldMax] = std::ranges::minmax(smaller.numbers);
  const auto [newMin, newMax] = std::ranges::minmax(larger.numbers);
  if (extreme == Extreme::Max) return newMax > oldMax;
  if (extreme == Extreme::Min) return newMin < oldMin;
  return newMin == oldMin && newMax == oldMax;
}

// A scalar output has no maximum or minimum of its own, so `extreme` is then tested on the input.
CheckResult inclusion(Change input, Change output, Extreme extreme) {
  if (output.before.isScalar() && output.after.isScalar()) {
    if (!extends(input.before, input.after, extreme)) return CheckResult::Fails;
    const double before = output.before.numbers[0];
    const double after = output.after.numbers[0];
    return output.isClose(before, after) ? CheckResult::CannotTell : holdsIf(after > before);
  }
  if (output.before.numbers.empty()) return CheckResult::CannotTell;
  return holdsIf(extends(output.before, output.after, extreme));
}

template <Extreme Which>
CheckResult inclusive(const Observation& seen) {
  const CheckResult outcome = inclusion(seen.input, seen.output, Which);
  const bool grewOtherwise = seen.output.before.hasSequence && seen.output.growth() != 1;
  return outcome == CheckResult::Holds && grewOtherwise ? CheckResult::Fails : outcome;
}

template <Extreme Which>
CheckResult exclusive(const Observation& seen) {
  return inclusion({seen.input.after, seen.input.before}, {seen.output.after, seen.output.before}, Which);
}

CheckResult correlation(const Observation& seen, CheckResult (*judge)(double input, double output)) {
  if (!seen.output.before.hasSequence || seen.input.growth() != 0) return CheckResult::Fails;
  const std::optional<double> input = seen.input.correlation();
  const std::optional<double> output = seen.output.correlation();
  return input && output ? judge(*input, *output) : CheckResult::CannotTell;
}

template <int Sign>
CheckResult correlated(const Observation& seen) {
  return correlation(seen, [](double input, double output) {
    return holdsIf(std::abs(input) > kCorrelated && std::abs(output) > kCorrelated &&
                   input * output * Sign > 0);
  });
}

CheckResult constructsCorrelation(const Observation& seen) {
  return correlation(seen, [](double input, double output) {
    return std::abs(input) > kCorrelated ? CheckResult::CannotTell : holdsIf(std::abs(output) > kCorrelated);
  });
}

CheckResult size(const Observation& seen) {
  if (!seen.output.before.hasSequence || seen.output.growth() != seen.input.growth())
    return CheckResult::Fails;
  return seen.input.growth() == 0 ? CheckResult::CannotTell : CheckResult::Holds;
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
