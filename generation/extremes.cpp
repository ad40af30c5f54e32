#include "generation/extremes.h"

#include <array>
#include <cmath>
#include <limits>
#include <string>

#include "generation/conform.h"
#include "generation/key_values.h"
#include "generation/numbers.h"
#include "generation/parts.h"

namespace saber::generation {
namespace {

constexpr std::array<unsigned char, 12> kExtremeBytes = {0x00, 0x01, 0x1f, 0x7f, 0x80, 0xbf,
                                                         0xc0, 0xe0, 0xf0, 0xf8, 0xfe, 0xff};
// The limits of the lengths of UTF-8, of the surrogates, and of Unicode.
constexpr std::array<std::uint32_t, 7> kCodePointLimits = {0x80,   0x800,   0xd800,  0xe000,
                                                           0xfffe, 0x10000, 0x110000};

// It encodes surrogates and numbers beyond Unicode too, which a decoder should reject.
std::string encodeUtf8(std::uint32_t point) {
  if (point < 0x80) return {static_cast<char>(point)};
  const unsigned following = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  std::string bytes(1, static_cast<char>(0xff80U >> following | point >> 6 * following));
  for (unsigned left = following; left-- > 0;)
    bytes += static_cast<char>(0x80U | (point >> 6 * left & 0x3fU));
  return bytes;
}

bool isBytes(const Shape& shape) {
  const auto* sequence = shape.as<SequenceShape>();
  const auto* number = sequence ? sequence->element->as<NumberShape>() : nullptr;
  return number && number->bits == 8 && number->kind != NumberKind::Boolean;
}

class Changer {
public:
  explicit Changer(Generator& generator) : constants_(generator.constants()), random_(generator.random()) {}

  void change(const Part& part) {
    const auto* number = part.shape->as<NumberShape>();
    if (!number) return changeBytes(*part.value, *part.shape->as<SequenceShape>());
    if (number->kind == NumberKind::Real) return changeReal(*part.value, *number);
    setCast(*part.value, *number, static_cast<std::int64_t>(integer(*number)));
  }

private:
  std::uint64_t constant() { return constants_.integers.empty() ? 1 : random_.pick(constants_.integers); }

  std::uint64_t integer(const NumberShape& shape) {
    const std::uint64_t nudge = random_.between(-1, 1);
    const std::uint64_t first = constant();
    const std::uint64_t second = constant();
    switch (random_.below(8)) {
      case 0:
        return first * second + nudge;
      case 1:
        return first * random_.below(4096) + nudge;
      case 2:
        return std::min(first, second) + random_.below(std::max(first, second) - std::min(first, second));
      case 3:
      case 4: {
        const std::int64_t bits = random_.between(1, shape.bits);
        return random_.next() >> (64 - bits);
      }
      default:
        return random_.next();
    }
  }

  void changeReal(Value& value, const NumberShape& shape) {
    if (random_.oneIn(4)) {
      const std::vector<double> boundaries = realBoundaries(shape, constants_);
      return setCastReal(value, shape, random_.pick(boundaries));
    }
    if (random_.oneIn(2)) {
      const int exponent = static_cast<int>(random_.between(-60, 60));
      return setCastReal(value, shape, std::ldexp(random_.unit() * 2 - 1, exponent));
    }
    // Rounding changes its result at whole numbers and halves, and amounts are often rounded to hundredths.
    const double divisor = random_.oneIn(3) ? 200 : 2;
    const double centre = static_cast<double>(random_.between(-400, 400)) / divisor;
    const float towards = static_cast<float>(centre) + static_cast<float>(random_.between(-1, 1));
    setCastReal(value, shape,
                shape.bits == 32 ? std::nextafter(static_cast<float>(centre), towards)
                                 : std::nextafter(centre, double{towards}));
  }

  std::string token() {
    switch (random_.below(6)) {
      case 0:
        return {static_cast<char>(random_.pick(kExtremeBytes))};
      case 1: {
        const std::uint32_t limit = random_.pick(kCodePointLimits);
        return encodeUtf8(limit - random_.below(2));
      }
      case 2:
        if (!constants_.strings.empty()) return random_.pick(constants_.strings);
        break;
      case 3:
        return {static_cast<char>(constant())};
      default:
        break;
    }
    return {static_cast<char>(random_.between('a', 'b'))};
  }

  // All texts of one input are made of the same few tokens, so that they contain and overlap each other.
  std::string repeatedTokens() {
    if (tokens_.empty()) {
      for (std::int64_t left = random_.between(2, 4); left > 0; --left) tokens_.push_back(token());
    }
    std::string text;
    for (std::size_t left = random_.below(random_.oneIn(2) ? 3 : 9); left > 0; --left)
      text += random_.pick(tokens_);
    return text;
  }

  // The limits of integer types, as a parser of numbers sees them.
  std::string digits() {
    constexpr std::array kBits = {7U, 8U, 15U, 16U, 31U, 32U, 63U, 64U};
    unsigned __int128 number = static_cast<unsigned __int128>(1) << random_.pick(kBits);
    number += random_.between(-1, 1);
    std::string text;
    for (; number > 0; number /= 10) text.insert(text.begin(), static_cast<char>('0' + number % 10));
    return random_.oneIn(3) ? '-' + text : text;
  }

  void changeBytes(Value& list, const SequenceShape& shape) {
    std::string text = list.asText();
    const std::size_t at = random_.below(text.size() + 1);
    const std::size_t choice = random_.below(8);
    if (choice == 0) {
      text.insert(at, token());
    } else if (choice == 1) {
      text.replace(at, 1, token());
    } else if (choice == 2) {
      text = random_.oneIn(2) ? digits() : text.insert(at, digits());
    } else if (choice == 3) {
      const std::string piece = text.substr(at, random_.between(1, 4));
      for (std::int64_t left = random_.between(1, 4); left > 0; --left) text.insert(at, piece);
    } else {
      text = repeatedTokens();
    }
    list.setItems(ValueKind::List, text.size());
    for (std::size_t i = 0; i < text.size(); ++i)
      setCast(list.items[i], *shape.element->as<NumberShape>(), static_cast<unsigned char>(text[i]));
  }

  const Constants& constants_;
  Random& random_;
  std::vector<std::string> tokens_;
};

}  // namespace

void makeExtreme(Value& input, const Shape& shape, Generator& generator) {
  const std::vector<Part> parts = outermostParts(
      input, shape, [](const Part& part) { return part.shape->as<NumberShape>() || isBytes(*part.shape); });
  if (parts.empty()) return;
  Changer changer(generator);
  Random& random = generator.random();
  if (random.oneIn(2)) {
    for (const Part& part : parts) changer.change(part);
  } else {
    changer.change(random.pick(parts));
  }
  repair(input, shape);
}

}  // namespace saber::generation
