#include "generation/generator.h"

#include <array>
#include <cmath>
#include <limits>
#include <string_view>

#include "generation/conform.h"
#include "generation/numbers.h"

namespace saber::generation {
namespace {

// Each text is drawn from one alphabet, so that it has the runs and repeats that parsers and searches react
// to.
constexpr std::array<std::string_view, 9> kAlphabets = {
    "ab",
    "abcde  ",
    "0123456789",
    "abcdefghijklmnopqrstuvwxyz",
    "abcABC xyzXYZ",
    "ab \t\n\r\v\f",
    "0123456789abcdefABCDEFx+- .",
    "a1,;:./\\-_=\"'()[]{}<>%&#@*?!|~^$`",
    "\x01\x7f\x80\x81\xbf\xc3\xe2\xf0\xfe\xff",
};
constexpr std::size_t kPlainAlphabets = 5;

constexpr unsigned kMaxDepth = 7;

}  // namespace

std::int64_t Generator::anyInteger(const NumberShape& shape) {
  const std::uint64_t sign = shape.isSigned && random_.oneIn(3) ? -1 : 1;
  const std::uint64_t nudge = random_.oneIn(2) ? 0 : random_.between(-1, 1);
  switch (random_.below(12)) {
    case 0:
    case 1:
      if (!constants_.integers.empty()) return random_.pick(constants_.integers) + nudge;
      break;
    case 2:
      if (!constants_.integers.empty())
        return sign * random_.pick(constants_.integers) * random_.below(32) + nudge;
      break;
    case 3:
      return sign * (std::uint64_t{1} << random_.below(shape.bits)) + nudge;
    case 4:
      return (random_.oneIn(2) ? rangeOf(shape).high : rangeOf(shape).low) + nudge;
    case 5:
    case 6:
      return sign * (random_.next() >> (64 - random_.between(1, shape.bits)));
    case 7:
    case 8:
      return sign * random_.below(260);
    default:
      break;
  }
  return sign * random_.below(13);
}

std::int64_t Generator::anyCharacter() {
  const std::size_t choice = random_.below(8);
  if (choice == 0 && !constants_.integers.empty()) return random_.pick(constants_.integers);
  if (choice == 1 && !constants_.strings.empty()) {
    if (const std::string& text = random_.pick(constants_.strings); !text.empty()) return random_.pick(text);
  }
  if (choice == 2) return random_.oneIn(8) ? 0 : random_.between(0, 255);
  return static_cast<unsigned char>(random_.pick(random_.pick(kAlphabets)));
}

double Generator::anyReal(unsigned depth) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  constexpr std::array kSpecial = {kInfinity, -kInfinity, std::numeric_limits<double>::quiet_NaN()};
  switch (random_.below(8)) {
    case 0:
      if (!constants_.reals.empty())
        return random_.pick(constants_.reals) * (1 + 0x1p-10 * random_.between(-1, 1));
      break;
    case 1:
      return std::ldexp(random_.unit() * 2 - 1, static_cast<int>(random_.between(-20, 30)));
    case 2:
      // No NaN inside a list: it would break the ordering that sorts and sets require.
      if (depth == 0 && random_.oneIn(8)) return random_.pick(kSpecial);
      break;
    case 3:
    case 4:
      return static_cast<double>(random_.between(-80, 80)) / 8;
    case 5:
      return random_.unit();
    default:
      break;
  }
  return static_cast<std::int32_t>(anyInteger(NumberShape{}));
}

void Generator::makeNumber(Value& value, const NumberShape& shape, InputStyle style, unsigned depth) {
  if (shape.kind == NumberKind::Boolean || shape.kind == NumberKind::Enum) {
    setCast(value, shape, random_.between(0, shape.enumerators.empty() ? 7 : 1 << 20));
  } else if (style == InputStyle::Plain) {
    setCast(value, shape,
            shape.kind == NumberKind::Character ? random_.between('a', 'e')
                                                : random_.between(1, random_.oneIn(4) ? 100 : 12));
  } else if (shape.kind == NumberKind::Real) {
    setCastReal(value, shape, anyReal(depth));
  } else {
    setCast(value, shape,
            shape.kind == NumberKind::Character && !random_.oneIn(8) ? anyCharacter() : anyInteger(shape));
  }
}

std::size_t Generator::makeLength(InputStyle style, unsigned depth) {
  if (depth >= kMaxDepth) return 0;
  if (depth > 0) return random_.between(style == InputStyle::Plain ? 1 : 0, depth == 1 ? 4 : 2);
  if (style == InputStyle::Plain) return random_.between(2, 7);
  if (!random_.oneIn(8)) return random_.below(9);
  if (random_.oneIn(3) && !constants_.integers.empty()) {
    const std::uint64_t length =
        static_cast<std::uint64_t>(random_.pick(constants_.integers)) + random_.below(3) - 1;
    if (length <= kMaxLength / 2) return length;
  }
  return random_.below(random_.oneIn(4) ? 140 : 36);
}

void Generator::makeText(Value& list, const NumberShape& element, InputStyle style) {
  if (style == InputStyle::Any && random_.oneIn(4)) {
    const bool bytes = random_.oneIn(2);
    for (Value& item : list.items) setCast(item, element, bytes ? random_.between(0, 255) : anyCharacter());
    return;
  }
  const std::string_view alphabet =
      kAlphabets[random_.below(style == InputStyle::Plain ? kPlainAlphabets : kAlphabets.size())];
  for (Value& item : list.items) item.setInteger(static_cast<unsigned char>(random_.pick(alphabet)));
}

void Generator::makeItems(Value& list, const SequenceShape& shape, std::size_t count, InputStyle style,
                          unsigned depth) {
  list.setItems(ValueKind::List, count);
  const auto* number = shape.element->as<NumberShape>();
  if (number && number->kind == NumberKind::Character) return makeText(list, *number, style);
  if (number && style == InputStyle::Any && !random_.oneIn(4)) {
    // Mostly small numbers: one extreme item is enough to make a sum overflow, and the call useless.
    const std::size_t pattern = random_.below(4);
    const std::int64_t low = number->isSigned && random_.oneIn(2) ? -9 : 0;
    std::int64_t rising = low;
    for (Value& item : list.items) {
      setCast(item, *number,
              pattern == 0 ? rising += random_.between(1, 2) : random_.between(low, pattern == 1 ? 100 : 9));
    }
    return;
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (!number && i > 0 && random_.oneIn(4)) {
      list.items[i] = list.items[random_.below(i)];
    } else {
      make(list.items[i], *shape.element, style, depth + 1);
    }
  }
}

void Generator::makeCall(Value& call, const Operation& operation, InputStyle style, unsigned depth) {
  call.setItems(ValueKind::Call, operation.parameters.size());
  call.bits = operation.key;
  for (std::size_t i = 0; i < call.items.size(); ++i)
    make(call.items[i], *operation.parameters[i].shape, style, depth);
}

void Generator::makeAssumed(Value& value, std::uint32_t size, InputStyle style) {
  constexpr std::size_t kItemsApart = 6;
  AssumedAddress address{static_cast<std::uint32_t>(random_.below(kFirstSymbolBlock))};
  // Objects of one size are sometimes the same, or neighbours in one array.
  if (style == InputStyle::Any && random_.oneIn(5))
    address = {size + 1,
               static_cast<std::int32_t>(random_.below(kItemsApart) * std::min(size, kLargestStep))};
  value.set(ValueKind::Assumed, address.bits());
}

void Generator::makeObject(Value& value, const ObjectShape& shape, InputStyle style, unsigned depth) {
  // An assumed object is much cheaper to make than the others.
  if (shape.assumedSize && ((shape.makers.empty() && shape.snapshots.empty()) || !random_.oneIn(3)))
    return makeAssumed(value, *shape.assumedSize, style);
  if (!shape.snapshots.empty() && (shape.makers.empty() || random_.oneIn(2))) {
    value = random_.pick(shape.snapshots);
    return;
  }
  const std::size_t steps =
      shape.steps.empty() || random_.oneIn(3) ? 0 : random_.between(1, depth == 0 ? 4 : 1);
  value.setItems(ValueKind::Calls, 1 + steps);
  makeCall(value.items[0], random_.pick(shape.makers), style, depth);
  for (std::size_t i = 1; i <= steps; ++i)
    makeCall(value.items[i], random_.pick(shape.steps), style, depth + 1);
}

void Generator::make(Value& value, const Shape& shape, InputStyle style, unsigned depth) {
  // A record with several links to its own type would grow exponentially with the depth.
  constexpr std::size_t kMostNestedRecords = 200;
  if (depth > 0 && nestedRecords_ > kMostNestedRecords) depth = std::max(depth, kMaxDepth);
  if (const auto* number = shape.as<NumberShape>()) {
    makeNumber(value, *number, style, depth);
  } else if (const auto* sequence = shape.as<SequenceShape>()) {
    const bool word = depth > 0 && isText(shape);
    if (word && style == InputStyle::Any && !constants_.strings.empty() && random_.oneIn(4)) {
      value = Value::text(random_.pick(constants_.strings));
    } else {
      makeItems(value, *sequence, sequence->length ? *sequence->length : makeLength(style, word ? 1 : depth),
                style, depth);
    }
    repairList(value, *sequence);
  } else if (const auto* record = shape.as<RecordShape>()) {
    value.setItems(ValueKind::Record, record->members.size());
    nestedRecords_ += openRecords_++ > 0;
    for (std::size_t i = 0; i < value.items.size(); ++i)
      make(value.items[i], *record->members[i].shape, style, depth);
    if (--openRecords_ == 0) nestedRecords_ = 0;
  } else if (const auto* maybe = shape.as<MaybeShape>()) {
    const bool empty = depth == 0 ? style == InputStyle::Any && random_.oneIn(12)
                                  : depth >= kMaxDepth || random_.below(depth + 2) >= 2;
    // The depth grows only for a record, because only a record can be recursive.
    empty ? value.set(ValueKind::Nothing)
          : make(value, *maybe->inner, style, depth + (maybe->inner->as<RecordShape>() ? 1 : 0));
  } else if (const auto* object = shape.as<ObjectShape>()) {
    makeObject(value, *object, style, depth);
  } else if (shape.as<MemoryShape>()) {
    value.set(ValueKind::Memory, random_.next());
  } else {
    value.set(ValueKind::Unknown);
  }
}

Value Generator::make(const Shape& shape, InputStyle style) {
  Value value;
  make(value, shape, style);
  return value;
}

}  // namespace saber::generation
