#include "metamorphic/series.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace saber::metamorphic {
namespace {

// Covers a few roundings of a float.
constexpr double kTolerance = 1e-5;
// A correlation needs this many points: two always lie on a line, and three often nearly do.
constexpr std::size_t kMinPoints = 4;

void collect(const Value& value, bool inSequence, Series& series) {
  if (value.isNumber()) series.numbers.push_back(value.asReal());
  series.hasReals |= value.kind == ValueKind::Real;
  if (value.isList() && !inSequence) {
    series.hasSequence = true;
    series.length += value.items.size();
  }
  for (const Value& item : value.items) collect(item, inSequence || value.isList(), series);
}

double meanOf(const std::vector<double>& numbers) {
  return std::accumulate(numbers.begin(), numbers.end(), 0.0) / static_cast<double>(numbers.size());
}

}  // namespace

void Series::add(const Value& value) {
  collect(value, false, *this);
}

void Series::clear() {
  numbers.clear();
  length = 0;
  hasSequence = hasReals = false;
}

bool Series::isFinite() const {
  return std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); });
}

bool Change::isClose(double left, double right) const {
  if (!before.hasReals && !after.hasReals) return left == right;
  return std::abs(left - right) <= kTolerance * std::max({1.0, std::abs(left), std::abs(right)});
}

std::optional<double> Change::offset() const {
  if (before.numbers.empty() || before.numbers.size() != after.numbers.size()) return std::nullopt;
  const double offset = after.numbers[0] - before.numbers[0];
  const auto fits = [&](double old, double now) { return isClose(old + offset, now); };
  return std::ranges::equal(before.numbers, after.numbers, fits) ? std::optional(offset) : std::nullopt;
}

std::optional<double> Change::ratio() const {
  if (before.numbers.empty() || before.numbers.size() != after.numbers.size()) return std::nullopt;
  const auto largest = std::ranges::max_element(before.numbers, {}, [](double x) { return std::abs(x); });
  if (*largest == 0) return std::nullopt;
  const double image = after.numbers[largest - before.numbers.begin()];
  const auto fits = [&](double old, double now) { return isClose(old * image / *largest, now); };
  return std::ranges::equal(before.numbers, after.numbers, fits) ? std::optional(image / *largest)
                                                                 : std::nullopt;
}

std::optional<double> Change::correlation() const {
  if (before.numbers.size() < kMinPoints || before.numbers.size() != after.numbers.size())
    return std::nullopt;
  const double oldMean = meanOf(before.numbers);
  const double newMean = meanOf(after.numbers);
  double products = 0;
  double oldSquares = 0;
  double newSquares = 0;
  for (std::size_t index = 0; index < before.numbers.size(); ++index) {
    const double old = before.numbers[index] - oldMean;
    const double now = after.numbers[index] - newMean;
    products += old * now;
    oldSquares += old * old;
    newSquares += now * now;
  }
  if (isClose(oldSquares, 0) || isClose(newSquares, 0)) return std::nullopt;
  return products / std::sqrt(oldSquares * newSquares);
}

std::ptrdiff_t Change::growth() const {
  return static_cast<std::ptrdiff_t>(after.length - before.length);
}

}  // namespace saber::metamorphic
