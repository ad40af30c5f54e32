#include "profiler/study/shared_probes.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "generation/generator.h"

namespace saber::profiler::study {
namespace {

// Numbers and characters come from the same alphabets, and all but the last two fit a char and have no zero.
constexpr std::array<std::string_view, 6> kAlphabets = {
    "\x01\x02\x03\x04\x05\x06\x07\x09\x0b\x0c",
    "abc",
    "0123456789",
    "ab  cA\t",
    "\x02\x05\x0e\x17\x1f,/:AZaz\x64\x7f",
    "\x01\x08\x80\x91\xc3\xff",
};
constexpr std::size_t kStyles = kAlphabets.size() + 2;
constexpr unsigned kDeepest = 4;

Hash structureTo(unsigned depth, const Shape& shape) {
  if (const auto* maybe = shape.as<MaybeShape>()) return structureTo(depth, *maybe->inner);
  Hash hash = shape.form.index();
  if (depth == 0) return hash;
  if (const auto* sequence = shape.as<SequenceShape>())
    return mix(hash, structureTo(depth - 1, *sequence->element));
  if (const auto* object = shape.as<ObjectShape>())
    return object->assumedSize ? mix(hash, *object->assumedSize) : hashText(object->name, hash);
  if (const auto* record = shape.as<RecordShape>()) {
    for (const Member& member : record->members) hash = mix(hash, structureTo(depth - 1, *member.shape));
  }
  return hash;
}

Value numberFor(std::size_t probe, Hash place) {
  const std::size_t style = probe % kStyles;
  if (style < kAlphabets.size())
    return Value::integer(static_cast<unsigned char>(kAlphabets[style][place % kAlphabets[style].size()]));
  return Value::integer(
      static_cast<std::int64_t>(style == kAlphabets.size() ? place % 25 - 10 : place % 3000));
}

Value valueFor(const Shape& shape, std::size_t probe, Hash place, unsigned depth);

Value listFor(const SequenceShape& shape, std::size_t probe, Hash place, unsigned depth) {
  const Hash sizeSeed = probe % 4 == 3 ? place : mix(probe, depth);
  const std::size_t length = shape.length        ? *shape.length
                             : depth >= kDeepest ? 0
                                                 : 1 + sizeSeed % (depth == 0 ? 8 : 3);
  Value list = Value::list();
  for (std::size_t i = 0; i < length; ++i) {
    // Some lists are palindromes, and some begin with the same items whatever the choice.
    const std::size_t position = probe % 5 == 4 ? std::min(i, length - 1 - i) : i;
    const Hash origin = probe % 7 == 2 && i < 2 && depth == 0 ? probe : place;
    list.items.push_back(valueFor(*shape.element, probe, mix(origin, position), depth + 1));
  }
  // Every third probe is sorted and has no duplicates, so that it fits a set or a map.
  if (probe % 3 == 0 && !shape.length && depth == 0) {
    sortItems(list);
    const auto key = [](const Value& item) -> const Value& {
      return item.kind == ValueKind::Record && !item.items.empty() ? item.items[0] : item;
    };
    list.items.erase(std::unique(list.items.begin(), list.items.end(),
                                 [&](const Value& a, const Value& b) { return key(a) == key(b); }),
                     list.items.end());
  }
  return list;
}

Value valueFor(const Shape& shape, std::size_t probe, Hash place, unsigned depth) {
  place = mix(place, 1);
  if (const auto* number = shape.as<NumberShape>()) {
    if (number->kind == NumberKind::Boolean) return Value::integer(place % 2 == 0);
    if (!number->enumerators.empty())
      return Value::integer(number->enumerators[place % number->enumerators.size()].value);
    return numberFor(probe, place);
  }
  if (const auto* sequence = shape.as<SequenceShape>()) return listFor(*sequence, probe, place, depth);
  if (const auto* maybe = shape.as<MaybeShape>()) {
    const bool isLink = maybe->inner->as<RecordShape>() && depth > 0;
    return isLink && (depth >= kDeepest || place % 3 == 0) ? Value{}
                                                           : valueFor(*maybe->inner, probe, place, depth);
  }
  if (const auto* record = shape.as<RecordShape>()) {
    Value value = Value::record();
    for (const Member& member : record->members)
      value.items.push_back(valueFor(*member.shape, probe, mix(place, value.items.size()), depth + 1));
    return value;
  }
  if (shape.as<MemoryShape>()) return {ValueKind::Memory, 0, probe};
  if (const auto* object = shape.as<ObjectShape>(); object && object->assumedSize)
    return {ValueKind::Assumed, 0,
            AssumedAddress{static_cast<std::uint32_t>(place % generation::kFirstSymbolBlock)}.bits()};
  return generation::Generator(place, {}).make(shape, generation::InputStyle::Plain);
}

}  // namespace

Hash structureOf(const Shape& shape) {
  return structureTo(3, shape);
}

Value sharedProbe(const Shape& shape, std::size_t probe, std::size_t choice) {
  const auto* maybe = shape.as<MaybeShape>();
  return valueFor(maybe ? *maybe->inner : shape, probe, mix(probe, choice), 0);
}

}  // namespace saber::profiler::study
