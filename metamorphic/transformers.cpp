#include "metamorphic/transformers.h"

#include <algorithm>
#include <array>

#include "core/function_ref.h"

namespace saber::metamorphic {
namespace {

constexpr unsigned char kAddedCharacter = 'm';

using Change = FunctionRef<bool(Value&, const Shape&)>;

bool isLess(const Value& left, const Value& right) {
  return order(left, right) < 0;
}
bool isSame(const Value& left, const Value& right) {
  return order(left, right) == 0;
}

const Operation* operationOf(const ObjectShape& object, const Value& call) {
  for (const auto* operations : {&object.makers, &object.steps}) {
    const auto found = std::ranges::find(*operations, call.bits, &Operation::key);
    if (found != operations->end()) return &*found;
  }
  return nullptr;
}

// Changes the outermost numbers and sequences.
bool changeParts(Value& value, const Shape& shape, Change change) {
  const auto changeMembers = [&](Value& holder, const std::vector<Member>& members) {
    bool changed = false;
    for (std::size_t index = 0; index < std::min(members.size(), holder.items.size()); ++index) {
      changed |= changeParts(holder.items[index], *members[index].shape, change);
    }
    return changed;
  };
  if (value.isNothing()) return false;
  if (const auto* maybe = shape.as<MaybeShape>()) return changeParts(value, *maybe->inner, change);
  if (const auto* record = shape.as<RecordShape>()) return changeMembers(value, record->members);
  if (const auto* object = shape.as<ObjectShape>()) {
    bool changed = false;
    for (Value& call : value.items) {
      if (const Operation* made = operationOf(*object, call))
        changed |= changeMembers(call, made->parameters);
    }
    return changed;
  }
  if (!value.isNumber() && !value.isList()) return false;
  Value changed = value;
  if (!change(changed, shape) || changed == value) return false;
  value = std::move(changed);
  return true;
}

// Sets the value to value * factor + offset. Returns false if the result does not fit.
bool scale(Value& value, const NumberShape& number, int factor, int offset) {
  if (number.kind == NumberKind::Boolean || number.kind == NumberKind::Enum || !value.isNumber())
    return false;
  if (number.kind == NumberKind::Real) {
    value.setReal(value.asReal() * factor + offset);
    return true;
  }
  const __int128 result = value.asWide() * factor + offset;
  const __int128 limit = __int128{1} << (number.bits - (number.isSigned ? 1 : 0));
  if (result >= limit || result < (number.isSigned ? -limit : 0)) return false;
  if (result < 0) {
    value.setInteger(static_cast<std::int64_t>(result));
  } else {
    value.setNatural(static_cast<std::uint64_t>(result));
  }
  return true;
}

// Puts a changed sequence in the order that its shape requires, and returns whether it still fits the shape.
bool normalise(Value& list, const SequenceShape& sequence) {
  if (sequence.length && list.items.size() != *sequence.length) return false;
  if (sequence.arrangement != Arrangement::AsGiven) sortItems(list);
  if (sequence.zeroFree && std::ranges::count(list.items, Value::integer(0)) > 0) return false;
  const auto collide = [&](const Value& left, const Value& right) {
    return sequence.keyed ? isSame(left.items[0], right.items[0]) : isSame(left, right);
  };
  return !sequence.unique || std::ranges::adjacent_find(list.items, collide) == list.items.end();
}

// Scales a number, or every number of a sequence. Strings are changed by `changeText` instead.
bool arithmetic(Value& value, const Shape& shape, int factor, int offset,
                FunctionRef<void(Value&)> changeText) {
  if (const auto* number = shape.as<NumberShape>()) return scale(value, *number, factor, offset);
  const auto* sequence = shape.as<SequenceShape>();
  if (sequence == nullptr) return false;
  if (isText(shape)) {
    changeText(value);
    return normalise(value, *sequence);
  }
  const bool ofNumbers = sequence->element->as<NumberShape>() != nullptr;
  const auto change = [&](Value& part, const Shape& partShape) {
    return arithmetic(part, partShape, factor, offset, changeText);
  };
  for (Value& item : value.items) {
    if (!ofNumbers) {
      changeParts(item, *sequence->element, change);
    } else if (!change(item, *sequence->element)) {
      return false;
    }
  }
  return normalise(value, *sequence);
}

bool add(Value& value, const Shape& shape, Random& /*random*/, const Amounts& amounts) {
  return arithmetic(value, shape, 1, amounts.offset, [&](Value& text) {
    text.items.push_back(Value::integer(amounts.character.value_or(kAddedCharacter)));
  });
}

bool multiply(Value& value, const Shape& shape, Random& /*random*/, const Amounts& amounts) {
  return arithmetic(value, shape, amounts.factor, 0, [&](Value& text) {
    const std::vector<Value> once = text.items;
    for (int copy = 1; copy < amounts.factor; ++copy)
      text.items.insert(text.items.end(), once.begin(), once.end());
  });
}

bool negate(Value& value, const Shape& shape, Random& /*random*/, const Amounts& /*amounts*/) {
  return arithmetic(value, shape, -1, 0, [](Value& /*text*/) {});
}

using Items = std::vector<Value>;

// Turns an edit of a sequence's items into a transformer, which applies only to sequences that are not empty.
template <bool (*Edit)(Items& items, const Shape& element, Random& random)>
bool onItems(Value& value, const Shape& shape, Random& random, const Amounts& /*amounts*/) {
  const auto* sequence = shape.as<SequenceShape>();
  return sequence != nullptr && !value.items.empty() && Edit(value.items, *sequence->element, random) &&
         normalise(value, *sequence);
}

enum class Rank : std::uint8_t { Above, Below, Between };

// Appends `amounts.character` to a text if it has the wanted rank among the text's characters. Otherwise it
// leaves the choice of the item to `Append`.
template <bool (*Append)(Items& items, const Shape& element, Random& random), Rank Wanted>
bool appending(Value& value, const Shape& shape, Random& random, const Amounts& amounts) {
  if (amounts.character && isText(shape) && !value.items.empty()) {
    const Value character = Value::integer(*amounts.character);
    const auto [least, greatest] = std::ranges::minmax(value.items, isLess);
    const bool fits = Wanted == Rank::Above   ? isLess(greatest, character)
                      : Wanted == Rank::Below ? isLess(character, least)
                                              : isLess(least, character) && isLess(character, greatest);
    if (fits) {
      value.items.push_back(character);
      return normalise(value, *shape.as<SequenceShape>());
    }
  }
  return onItems<Append>(value, shape, random, amounts);
}

bool reverse(Items& items, const Shape& /*element*/, Random& /*random*/) {
  std::ranges::reverse(items);
  return true;
}

bool shuffle(Items& items, const Shape& /*element*/, Random& random) {
  const Items before = items;
  random.shuffle(items);
  if (items == before) std::rotate(items.begin(), items.begin() + 1, items.end());
  return true;
}

bool appendMoved(Items& items, Value item, const Shape& element, int offset) {
  const auto move = [&](Value& part, const Shape& shape) {
    return arithmetic(part, shape, 1, offset, [](Value& /*text*/) {});
  };
  if (!changeParts(item, element, move)) return false;
  items.push_back(std::move(item));
  return true;
}

bool appendAbove(Items& items, const Shape& element, Random& /*random*/) {
  return appendMoved(items, std::ranges::max(items, isLess), element, 1);
}

bool appendBelow(Items& items, const Shape& element, Random& /*random*/) {
  return appendMoved(items, std::ranges::min(items, isLess), element, -1);
}

// The median of the items that are neither least nor greatest.
std::optional<Value> middleOf(Items items) {
  std::ranges::sort(items, isLess);
  const auto begin = std::ranges::upper_bound(items, items.front(), isLess);
  const auto end = std::ranges::lower_bound(items, items.back(), isLess);
  if (begin >= end) return std::nullopt;
  return begin[(end - begin) / 2];
}

// Appends a value that is not yet in the sequence if it can, since a set accepts no duplicate.
bool appendMiddle(Items& items, const Shape& element, Random& /*random*/) {
  const std::optional<Value> middle = middleOf(items);
  if (!middle) return false;
  const Value greatest = std::ranges::max(items, isLess);
  if (appendMoved(items, *middle, element, 1)) {
    if (isLess(items.back(), greatest)) return true;
    items.pop_back();
  }
  items.push_back(*middle);
  return true;
}

bool removeAll(Items& items, const Value& unwanted) {
  std::erase_if(items, [&](const Value& item) { return isSame(item, unwanted); });
  return !items.empty();
}

bool removeMaxima(Items& items, const Shape& /*element*/, Random& /*random*/) {
  return removeAll(items, std::ranges::max(items, isLess));
}

bool removeMinima(Items& items, const Shape& /*element*/, Random& /*random*/) {
  return removeAll(items, std::ranges::min(items, isLess));
}

bool removeMiddle(Items& items, const Shape& /*element*/, Random& /*random*/) {
  const std::optional<Value> middle = middleOf(items);
  if (middle) items.erase(std::ranges::find(items, *middle));
  return middle.has_value();
}

constexpr auto kTransformers = std::to_array<Transformer>({
    {"add", "adding a constant to {}", add},
    {"multiply", "multiplying {} by a constant", multiply},
    {"negate", "negating {}", negate},
    {"reverse", "reversing {}", onItems<reverse>},
    {"shuffle", "shuffling {}", onItems<shuffle>},
    {"append max", "appending a new maximum to {}", appending<appendAbove, Rank::Above>},
    {"append min", "appending a new minimum to {}", appending<appendBelow, Rank::Below>},
    {"append middle", "appending a middle value to {}", appending<appendMiddle, Rank::Between>},
    {"remove max", "removing the maxima of {}", onItems<removeMaxima>},
    {"remove min", "removing the minima of {}", onItems<removeMinima>},
    {"remove middle", "removing a middle value of {}", onItems<removeMiddle>},
});

}  // namespace

bool Transformer::apply(Value& value, const Shape& shape, Random& random, const Amounts& amounts) const {
  return changeParts(value, shape, [&](Value& part, const Shape& partShape) {
    return change(part, partShape, random, amounts);
  });
}

std::span<const Transformer> transformers() {
  return kTransformers;
}

}  // namespace saber::metamorphic
