#include "generation/mutator.h"

#include <algorithm>

#include "generation/conform.h"
#include "generation/numbers.h"

namespace saber::generation {
namespace {

constexpr std::size_t kMaxSteps = 16;  // the most method calls that set up one object
constexpr unsigned kMaxNesting = 24;

bool isNumber(const Value& value) {
  return value.isNumber();
}
bool isAssumed(const Value& value) {
  return value.kind == ValueKind::Assumed;
}

bool isFlatList(const Value& value) {
  return value.isList() && !value.items.empty() && value.items[0].isNumber();
}

bool canChange(const Shape& shape) {
  const auto* record = shape.as<RecordShape>();
  return record ? !record->members.empty() : !shape.as<OpaqueShape>();
}

}  // namespace

void Mutator::mutate(Value& value, const Shape& shape, const Value& relative) {
  relative_ = &relative;
  do {
    change(value, shape, 0);
  } while (random_.oneIn(3));
}

const Value* Mutator::borrow(bool (*wanted)(const Value&)) {
  const Value* part = relative_;
  while (!wanted(*part)) {
    if (part->items.empty()) return nullptr;
    part = &random_.pick(part->items);
  }
  return part;
}

void Mutator::change(Value& value, const Shape& shape, unsigned depth) {
  if (const auto* number = shape.as<NumberShape>()) {
    changeNumber(value, *number, depth);
  } else if (const auto* sequence = shape.as<SequenceShape>()) {
    changeList(value, *sequence, depth);
    repairList(value, *sequence);
  } else if (const auto* record = shape.as<RecordShape>()) {
    changeMember(value, record->members, depth);
  } else if (const auto* maybe = shape.as<MaybeShape>()) {
    if (value.isNothing()) {
      if (depth < kMaxNesting)
        generator_.make(value, *maybe->inner, InputStyle::Any,
                        maybe->inner->as<RecordShape>() ? depth + 3 : depth);
    } else if (random_.oneIn(16)) {
      value.set(ValueKind::Nothing);
    } else {
      change(value, *maybe->inner, depth + (maybe->inner->as<RecordShape>() ? 1 : 0));
    }
  } else if (const auto* object = shape.as<ObjectShape>()) {
    changeObject(value, *object, depth);
  } else if (const auto* memory = shape.as<MemoryShape>()) {
    changeMemory(value, *memory);
  }
}

void Mutator::changeMember(Value& holder, const std::vector<Member>& members, unsigned depth) {
  std::size_t index = random_.below(members.size());
  // Assumed memory is the first member of an input, and holds most of its values.
  if (!members.empty() && holder.items[0].kind == ValueKind::Memory &&
      random_.below(holder.items[0].items.size() + members.size()) >= members.size() && !random_.oneIn(3))
    index = 0;
  for (std::size_t tried = 0; tried < members.size(); ++tried) {
    if (canChange(*members[index].shape)) return change(holder.items[index], *members[index].shape, depth);
    index = random_.below(members.size());
  }
}

void Mutator::changeNumber(Value& value, const NumberShape& shape, unsigned depth) {
  const std::size_t choice = random_.below(8);
  if (choice == 0) {
    const Value* other = borrow(isNumber);
    if (other && order(*other, value) != 0 && convertNumber(*other, shape, fitted_)) {
      value.set(fitted_.kind, fitted_.bits);
      return;
    }
  }
  if (choice > 3 || !value.isNumber()) return generator_.makeNumber(value, shape, InputStyle::Any, depth);
  const std::int64_t step = random_.oneIn(2) ? 1 : random_.between(2, 9);
  const std::int64_t signedStep = random_.oneIn(2) ? step : -step;
  if (shape.kind == NumberKind::Real) {
    setCastReal(value, shape,
                choice == 1 ? -value.asReal()
                            : value.asReal() + static_cast<double>(signedStep) / (choice == 2 ? 4 : 1));
  } else if (choice == 1) {
    setCast(value, shape,
            shape.isSigned && random_.oneIn(3)
                ? 0 - value.bits
                : value.bits ^ (std::uint64_t{1} << random_.below(shape.bits)));
  } else {
    setCast(value, shape, value.bits + signedStep);
  }
}

void Mutator::spliceInto(Value& list, const SequenceShape& shape, std::span<const Value> items) {
  auto& own = list.items;
  if (random_.oneIn(4)) own.clear();
  // Prefer the start and the end, since code tests for prefixes and suffixes most often.
  const std::size_t where = random_.below(3);
  std::size_t at = where == 0 ? 0 : where == 1 ? own.size() : random_.below(own.size() + 1);
  const bool overwrite = shape.length || random_.oneIn(4);
  for (const Value& item : items) {
    if (own.size() >= kMaxLength && !overwrite) break;
    if (!convert(item, *shape.element, fitted_)) continue;
    if (overwrite && at < own.size()) {
      own[at++] = fitted_;
    } else {
      own.insert(own.begin() + at++, fitted_);
    }
  }
}

void Mutator::rearrange(Value& list) {
  auto& items = list.items;
  switch (random_.below(6)) {
    case 0:
      return sortItems(list);
    case 1:
      return std::reverse(items.begin(), items.end());
    case 2:
      std::copy_n(items.begin(), items.size() / 2, items.rbegin());
      return;
    case 3:
      return std::swap(random_.pick(items), random_.pick(items));
    default:
      random_.pick(items) = random_.pick(items);
  }
}

void Mutator::changeList(Value& list, const SequenceShape& shape, unsigned depth) {
  auto& items = list.items;
  const std::size_t choice = random_.below(16);
  if (!items.empty() && choice < 6) return change(random_.pick(items), *shape.element, depth + 1);
  if (!items.empty() && choice < 8) {
    const std::size_t count = random_.oneIn(3) ? random_.between(1, items.size()) : 1;
    const auto first = items.begin() + random_.below(items.size() - count + 1);
    items.erase(first, first + count);
    return;
  }
  if (items.size() > 1 && choice < 10) return rearrange(list);
  if (choice == 10) {
    const std::size_t count = shape.length ? *shape.length : generator_.makeLength(InputStyle::Any, depth);
    return generator_.makeItems(list, shape, count, InputStyle::Any, depth);
  }
  if (const auto& strings = generator_.constants().strings;
      choice <= 12 && !strings.empty() && shape.element->as<NumberShape>()) {
    const std::string& text = random_.pick(strings);
    scratch_.setItems(ValueKind::List, text.size());
    for (std::size_t i = 0; i < text.size(); ++i)
      scratch_.items[i].setInteger(static_cast<unsigned char>(text[i]));
    return spliceInto(list, shape, scratch_.items);
  }
  if (const Value* other = choice == 13 || choice == 12 ? borrow(isFlatList) : nullptr;
      other && shape.element->as<NumberShape>()) {
    const std::size_t count =
        random_.oneIn(2) ? other->items.size() : random_.between(1, other->items.size());
    return spliceInto(list, shape,
                      std::span(other->items).subspan(random_.below(other->items.size() - count + 1), count));
  }
  if (items.size() >= (depth == 0 ? kMaxLength : kMaxLength / 8)) return;
  const auto added = items.emplace(items.begin() + random_.below(items.size() + 1));
  if (items.size() > 1 && random_.oneIn(4)) {
    *added = added == items.begin() ? items.back() : items.front();
  } else {
    generator_.make(*added, *shape.element, InputStyle::Any, depth + 1);
  }
}

void Mutator::changeAssumed(Value& value, const ObjectShape& shape, unsigned depth) {
  const std::size_t choice = random_.below(4);
  if (choice == 0) return generator_.makeObject(value, shape, InputStyle::Any, depth);
  if (const Value* other = choice <= 2 ? borrow(isAssumed) : nullptr) value.bits = other->bits;
  if (choice == 1) return;
  AssumedAddress address = AssumedAddress::fromBits(value.bits);
  address.offset += static_cast<std::int32_t>(random_.between(-2, 4) *
                                              std::min(shape.assumedSize.value_or(0), kLargestStep));
  value.bits = address.bits();
}

void Mutator::changeMemory(Value& memory, const MemoryShape& shape) {
  constexpr int kTriesForADirectCell = 8;
  auto& cells = memory.items;
  // The seed decides only the cells that are not listed, which a change may cause to be read.
  memory.bits = random_.next();
  if (cells.empty()) return;
  const std::size_t choice = random_.below(16);
  if (choice == 0) {
    std::erase_if(cells, [&](const Value&) { return random_.oneIn(3); });
    return;
  }
  Value* cell = &random_.pick(cells);
  for (int tries = random_.oneIn(3) ? 0 : kTriesForADirectCell;
       tries > 0 && !(cell->tag & MemoryShape::kReadDirectly); --tries)
    cell = &random_.pick(cells);
  const Shape& held = shape.shapeOf(*cell);
  Value& value = cell->items[0];
  if (choice <= 2 || !canChange(held)) {
    cells.erase(cells.begin() + (cell - cells.data()));
  } else if (choice <= 5) {
    // Code often tests two fields for equality, or walks from one pointer to another.
    std::size_t seen = 0;
    for (const Value& other : cells) {
      if (&other != cell && &shape.shapeOf(other) == &held && random_.oneIn(++seen)) value = other.items[0];
    }
    if (choice == 5 || seen == 0) change(value, held, 1);
  } else if (choice <= 8 && isAssumed(value) && held.as<MaybeShape>()) {
    value.set(ValueKind::Nothing);
  } else {
    change(value, held, 1);
  }
}

void Mutator::changeObject(Value& value, const ObjectShape& shape, unsigned depth) {
  if (isAssumed(value)) return changeAssumed(value, shape, depth);
  auto& calls = value.items;
  const std::size_t choice = random_.below(8);
  if (value.kind != ValueKind::Calls || choice == 0)
    return generator_.makeObject(value, shape, InputStyle::Any, depth);
  if (choice <= 2 && !shape.steps.empty() && calls.size() <= kMaxSteps) {
    const auto added = calls.emplace(calls.begin() + random_.between(1, calls.size()));
    return generator_.makeCall(*added, random_.pick(shape.steps), InputStyle::Any, depth + 1);
  }
  const std::size_t index = random_.below(calls.size());
  if (choice == 3 && index > 0) {
    calls.erase(calls.begin() + index);
  } else if (const Operation* operation = operationOf(calls[index], shape, index == 0)) {
    changeMember(calls[index], operation->parameters, depth);
  }
}

}  // namespace saber::generation
