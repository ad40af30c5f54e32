#include "generation/key_values.h"

#include <bit>
#include <cmath>
#include <limits>
#include <set>

#include "generation/conform.h"
#include "generation/numbers.h"
#include "generation/parts.h"

namespace saber::generation {
namespace {

// The later parts of an input are mostly further items of one list.
constexpr std::size_t kMostPartsReplaced = 6;

template <class Real>
std::vector<double> boundariesOfType(const Constants& constants) {
  using Limits = std::numeric_limits<Real>;
  std::vector<double> centres = {0, 0.5, 1, 1.5, 2, 2.5, 10, 0.1};
  centres.insert(centres.end(), constants.reals.begin(), constants.reals.end());
  // Here fractions or odd numbers stop being exact, or the number stops fitting an integer type.
  for (const int exponent : {7, 8, 15, 16, 23, 24, 31, 32, 52, 53, 63, 64})
    centres.push_back(std::ldexp(1.0, exponent));
  centres.insert(centres.end(),
                 {Limits::epsilon() / 4, Limits::epsilon(), Limits::min() / 1024, Limits::min(),
                  std::sqrt(Limits::min()) / 1024, std::sqrt(Limits::max()) * 2, Limits::max()});
  std::vector<double> boundaries;
  for (const double centre : centres) {
    if (std::abs(centre) > Limits::max()) continue;
    const auto real = static_cast<Real>(centre);
    for (const Real near :
         {real, std::nextafter(real, -Limits::infinity()), std::nextafter(real, Limits::infinity())}) {
      if (!std::isfinite(near)) continue;
      boundaries.push_back(near);
      if (near != 0) boundaries.push_back(-near);
    }
  }
  return boundaries;
}

bool isInteger(const Shape& shape) {
  const auto* number = shape.as<NumberShape>();
  return number && number->kind == NumberKind::Integer;
}

std::vector<Value> castAll(const std::set<std::int64_t>& numbers, const NumberShape& shape) {
  std::vector<Value> values;
  for (const std::int64_t number : numbers) setCast(values.emplace_back(), shape, number);
  return values;
}

std::vector<Value> keysFor(const Part& part, const Constants& constants) {
  std::vector<Value> keys;
  if (isText(*part.shape)) {
    for (const std::string& text : constants.strings) keys.push_back(Value::text(text));
  } else if (isInteger(*part.shape)) {
    std::set<std::int64_t> numbers;
    for (const std::uint64_t constant : constants.integers) {
      for (const std::uint64_t near : {constant - 1, constant, constant + 1})
        numbers.insert(static_cast<std::int64_t>(near));
    }
    keys = castAll(numbers, *part.shape->as<NumberShape>());
  } else if (const auto* number = part.shape->as<NumberShape>(); number && number->kind == NumberKind::Real) {
    for (const double real : realBoundaries(*number, constants)) keys.push_back(Value::real(real));
  }
  return keys;
}

void addRepeats(const std::string& token, std::vector<Value>& texts) {
  constexpr std::size_t kMostPlaces = 4;
  for (std::size_t at = 0; at < std::min(token.size(), kMostPlaces); ++at)
    texts.push_back(Value::text(std::string(token).insert(at, token)));
}

std::vector<Value> repeatedConstants(const Part& part, const Constants& constants) {
  std::vector<Value> texts;
  if (!isText(*part.shape)) return texts;
  for (const std::string& token : constants.strings) addRepeats(token, texts);
  return texts;
}

// Makes one text a token and another its repeats. Each of the rest is empty, or the token's last character.
bool repeatOneTextInAnother(Value input, const Shape& shape, Attempt attempt) {
  constexpr std::size_t kMostTexts = 3;
  std::vector<Part> texts =
      outermostParts(input, shape, [](const Part& part) { return isText(*part.shape); });
  texts.resize(std::min(texts.size(), kMostTexts));
  std::vector<Value> repeats;
  addRepeats("ab", repeats);
  for (const Part& holder : texts) {
    for (const Part& token : texts) {
      for (std::size_t i = 0; &holder != &token && i < 2 * repeats.size(); ++i) {
        for (const Part& text : texts) *text.value = Value::text(i % 2 == 0 ? "" : "b");
        *holder.value = repeats[i / 2];
        *token.value = Value::text("ab");
        Value changed = input;
        repair(changed, shape);
        if (!attempt(changed)) return false;
      }
    }
  }
  return true;
}

std::vector<Value> multiplesNear(const Part& part, const Constants& constants) {
  constexpr std::int64_t kLargest = std::int64_t{1} << 59;  // so that nothing below overflows
  const std::int64_t number = part.value->asInteger();
  if (!isInteger(*part.shape) || number <= 0 || number > kLargest) return {};
  std::set<std::int64_t> units = {1};
  for (const std::int64_t constant : constants.integers) {
    const bool isRound = constant % 10 == 0 || std::has_single_bit(static_cast<std::uint64_t>(constant));
    if (constant >= 10 && constant <= number && isRound) units.insert(constant);
  }
  std::set<std::int64_t> numbers;
  for (const std::int64_t unit : units) {
    const std::int64_t field = number / unit;
    for (const std::int64_t step : constants.integers) {
      if (step < 2 || step > 2 * field) continue;
      const std::int64_t below = number - field % step * unit;
      for (const std::int64_t steps : {-1, 0, 1, 2}) numbers.insert(below + steps * step * unit);
    }
  }
  return castAll(numbers, *part.shape->as<NumberShape>());
}

void replaceParts(Value input, const Shape& shape, const Constants& constants,
                  std::vector<Value> (*replacementsFor)(const Part&, const Constants&), Attempt attempt) {
  Value changed;
  std::size_t replaced = 0;
  for (const Part& part : partsOf(input, shape)) {
    std::vector<Value> replacements = replacementsFor(part, constants);
    if (!replacements.empty() && ++replaced > kMostPartsReplaced) return;
    for (Value& replacement : replacements) {
      copyWithPartReplaced(changed, input, shape, *part.value, std::move(replacement));
      if (!attempt(changed)) return;
    }
  }
}

}  // namespace

std::vector<double> realBoundaries(const NumberShape& shape, const Constants& constants) {
  return shape.bits == 32 ? boundariesOfType<float>(constants) : boundariesOfType<double>(constants);
}

void tryKeyValues(const Value& input, const Shape& shape, const Constants& constants, Attempt attempt) {
  replaceParts(input, shape, constants, keysFor, attempt);
}

void tryRepeatedTokens(const Value& input, const Shape& shape, const Constants& constants, Attempt attempt) {
  if (repeatOneTextInAnother(input, shape, attempt))
    replaceParts(input, shape, constants, repeatedConstants, attempt);
}

void tryMultiples(const Value& input, const Shape& shape, const Constants& constants, Attempt attempt) {
  replaceParts(input, shape, constants, multiplesNear, attempt);
}

}  // namespace saber::generation
