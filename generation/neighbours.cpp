#include "generation/neighbours.h"

#include <bit>
#include <cmath>
#include <limits>

#include "generation/conform.h"
#include "generation/generator.h"
#include "generation/numbers.h"
#include "generation/parts.h"

namespace saber::generation {
namespace {

// Changes one part of a working copy at a time, and puts it back.
class Walk {
public:
  Walk(Value input, const Shape& shape, Attempt attempt)
      : input_(std::move(input)), shape_(shape), attempt_(attempt) {}

  void eachPart(FunctionRef<void(Value&, const Shape&)> visit) {
    forEachPart(input_, shape_, [&](Value& part, const Shape& shape) {
      if (going_) visit(part, shape);
    });
  }

  void tryInPlaceOf(Value& part, Value replacement) {
    if (!going_ || replacement == part) return;
    copyWithPartReplaced(neighbour_, input_, shape_, part, std::move(replacement));
    going_ = attempt_(neighbour_);
  }

  void tryNumber(Value& part, const NumberShape& shape, std::uint64_t number) {
    Value replacement;
    setCast(replacement, shape, static_cast<std::int64_t>(number));
    tryInPlaceOf(part, std::move(replacement));
  }

private:
  Value input_;
  Value neighbour_;
  const Shape& shape_;
  Attempt attempt_;
  bool going_ = true;
};

// Whether the operand could be this number, which the comparison may have sign-extended or zero-extended.
bool standsFor(const Value& number, const NumberShape& shape, std::int64_t operand) {
  if (!number.isWhole()) return number.asReal() == static_cast<double>(operand);
  const unsigned spare = 64 - shape.bits;
  const std::int64_t above = operand >> (shape.bits - 1);
  return number.bits << spare == static_cast<std::uint64_t>(operand) << spare && above >= -1 && above <= 1;
}

// New items differ from each other, so that the number of distinct items grows too.
Value resized(const Value& list, const SequenceShape& shape, std::size_t length) {
  Value result = list;
  result.items.resize(length, list.items.empty() ? simplestValue(*shape.element) : list.items.back());
  if (const auto* number = shape.element->as<NumberShape>()) {
    for (std::size_t i = list.items.size(); i < length; ++i) {
      const auto position = static_cast<std::int64_t>(i);
      if (number->kind != NumberKind::Character) {
        setCast(result.items[i], *number, position + 1);
      } else if (list.items.empty()) {
        result.items[i].setInteger('a' + position % 26);
      }
    }
  }
  return result;
}

void replaceBytes(Walk& walk, Value& text, const std::string& seen, const std::string& wanted) {
  std::string bytes = text.asText();
  const std::size_t at = bytes.find(seen);
  if (at != std::string::npos) walk.tryInPlaceOf(text, Value::text(bytes.replace(at, seen.size(), wanted)));
}

// Replaces a number that the code assembled from the text's bytes, in either byte order.
void replaceWord(Walk& walk, Value& text, std::int64_t seen, std::int64_t wanted) {
  for (const std::size_t size : {2, 4, 8}) {
    if (size < 8 && (static_cast<std::uint64_t>(seen | wanted) >> (8 * size)) != 0) continue;
    std::string from(reinterpret_cast<const char*>(&seen), size);
    std::string to(reinterpret_cast<const char*>(&wanted), size);
    replaceBytes(walk, text, from, to);
    replaceBytes(walk, text, {from.rbegin(), from.rend()}, {to.rbegin(), to.rend()});
    return;
  }
}

// Numerical code often compares the bits of a floating-point number as an integer. Replacing those bits is
// the only way to reach the huge and tiny numbers that such code treats specially, and on which naive
// formulas would overflow.
template <class Real, class Word>
void replaceBits(Walk& walk, Value& part, Word seen, Word wanted) {
  constexpr unsigned kWidth = 8 * sizeof(Word);
  constexpr unsigned kFraction = std::numeric_limits<Real>::digits - 1;
  const auto bits = std::bit_cast<Word>(static_cast<Real>(part.asReal()));
  // The operand may be all the bits, the upper half or the exponent, each with or without the sign.
  for (const unsigned shift : {0U, kWidth / 2, kFraction}) {
    for (const Word mask : {~Word{0}, ~Word{0} >> 1U}) {
      if ((bits & mask) >> shift != seen || wanted > mask >> shift) continue;
      const Word rest = bits & ~(mask >> shift << shift);
      for (const Word near : {wanted, wanted + 1, wanted - 1}) {
        const Real real = std::bit_cast<Real>(rest | (near << shift & mask));
        if (!std::isnan(real)) walk.tryInPlaceOf(part, Value::real(real));
      }
      return;
    }
  }
}

void replaceBitsOfReal(Walk& walk, Value& part, const NumberShape& shape, std::int64_t seen,
                       std::int64_t wanted) {
  if (seen == 0) return;  // it would match any zero by chance
  shape.bits == 32 ? replaceBits<float, std::uint32_t>(walk, part, seen, wanted)
                   : replaceBits<double, std::uint64_t>(walk, part, seen, wanted);
}

// Tries `wanted` wherever the input contains `seen`. Returns whether it contains it as a number.
bool replaceInteger(Walk& walk, std::int64_t seen, std::int64_t wanted) {
  constexpr int kMostPlaces = 4;  // a small number occurs in many places by chance
  int places = 0;
  const auto target = static_cast<std::uint64_t>(wanted);
  walk.eachPart([&](Value& part, const Shape& shape) {
    if (const auto* number = shape.as<NumberShape>()) {
      if (number->kind == NumberKind::Real) replaceBitsOfReal(walk, part, *number, seen, wanted);
      if (!standsFor(part, *number, seen) || ++places > kMostPlaces) return;
      for (const std::uint64_t near : {target, target + 1, target - 1}) walk.tryNumber(part, *number, near);
    } else if (const auto* sequence = shape.as<SequenceShape>()) {
      if (isText(shape) && (seen | wanted) >> 8 != 0) replaceWord(walk, part, seen, wanted);
      if (sequence->length || part.items.size() != static_cast<std::size_t>(seen) || target >= kMaxLength)
        return;
      for (const std::size_t length : {target, target + 1})
        walk.tryInPlaceOf(part, resized(part, *sequence, length));
    }
  });
  return places > 0;
}

void moveNumbers(Walk& walk, std::uint64_t distance) {
  constexpr int kMostMoved = 8;
  int moved = 0;
  walk.eachPart([&](Value& part, const Shape& shape) {
    const auto* number = shape.as<NumberShape>();
    if (!number || !part.isWhole() || ++moved > kMostMoved) return;
    walk.tryNumber(part, *number, part.bits + distance);
    walk.tryNumber(part, *number, part.bits - distance);
  });
}

void replaceReal(Walk& walk, double seen, double wanted) {
  walk.eachPart([&](Value& part, const Shape& shape) {
    const auto* number = shape.as<NumberShape>();
    if (!number || part.asReal() != seen || !std::isfinite(wanted)) return;
    for (const double near : {wanted, wanted + 1, wanted - 1}) {
      Value replacement;
      setCastReal(replacement, *number, near);
      walk.tryInPlaceOf(part, replacement);
    }
  });
}

void sweepText(Walk& walk, Value& text, const SequenceShape& shape) {
  for (std::int64_t byte = 0; byte < 256; ++byte) {
    Value front = text;
    front.items.insert(front.items.begin(), Value::integer(byte));
    walk.tryInPlaceOf(text, std::move(front));
    if (text.items.empty()) continue;
    Value back = text;
    if (shape.length) back.items.pop_back();
    back.items.push_back(Value::integer(byte));
    walk.tryInPlaceOf(text, std::move(back));
  }
}

}  // namespace

void replaceOperands(const Value& input, const Shape& shape, const Operands& operands, Attempt attempt) {
  Walk walk(input, shape, attempt);
  for (const auto& texts : operands.texts) {
    walk.eachPart([&](Value& part, const Shape& partShape) {
      if (!isText(partShape)) return;
      replaceBytes(walk, part, texts.first, texts.second);
      replaceBytes(walk, part, texts.second, texts.first);
    });
  }
  for (const auto& [left, right] : operands.reals) {
    replaceReal(walk, left, right);
    replaceReal(walk, right, left);
  }
  for (const auto& [left, right] : operands.integers) {
    const bool holdsLeft = replaceInteger(walk, left, right);
    const bool holdsRight = replaceInteger(walk, right, left);
    if (!holdsLeft && (!holdsRight || right == 0))
      moveNumbers(walk, static_cast<std::uint64_t>(right) - left);
  }
}

void sweep(const Value& input, const Shape& shape, Attempt attempt) {
  constexpr int kMostNumbers = 8;
  constexpr int kMostBytewise = 3;  // each costs 256 calls or more
  Walk walk(input, shape, attempt);
  int numbers = 0;
  int bytewise = 0;
  const Value* textEnd = nullptr;
  walk.eachPart([&](Value& part, const Shape& partShape) {
    if (textEnd) {
      if (&part + 1 == textEnd) textEnd = nullptr;
    } else if (isText(partShape)) {
      if (++bytewise <= kMostBytewise) sweepText(walk, part, *partShape.as<SequenceShape>());
      if (!part.items.empty()) textEnd = part.items.data() + part.items.size();
    } else if (const auto* number = partShape.as<NumberShape>(); number && ++numbers <= kMostNumbers) {
      for (Value& boundary : boundariesOf(*number)) walk.tryInPlaceOf(part, std::move(boundary));
      if (number->kind == NumberKind::Boolean || number->kind == NumberKind::Enum ||
          ++bytewise > kMostBytewise)
        return;
      for (std::uint64_t byte = 0; byte <= 256; ++byte) walk.tryNumber(part, *number, byte);
    }
  });
}

}  // namespace saber::generation
