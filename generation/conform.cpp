#include "generation/conform.h"

#include <algorithm>

#include "core/assign.h"
#include "generation/numbers.h"

namespace saber::generation {
namespace {

// Shapes can be recursive, so they are compared only to this depth. Deeper differences do not matter in
// practice.
constexpr int kConvertibleDepth = 6;

bool convertibleTo(int depth, const Shape& leftShape, const Shape& rightShape) {
  const Shape& left = withoutMaybe(leftShape);
  const Shape& right = withoutMaybe(rightShape);
  if (left.form.index() != right.form.index()) return false;
  if (depth == 0 || left.as<NumberShape>()) return true;
  if (const auto* sequence = left.as<SequenceShape>()) {
    const auto& other = *right.as<SequenceShape>();
    if (sequence->length && other.length && sequence->length != other.length) return false;
    return convertibleTo(depth - 1, *sequence->element, *other.element);
  }
  if (const auto* record = left.as<RecordShape>()) {
    const auto& others = right.as<RecordShape>()->members;
    return std::equal(record->members.begin(), record->members.end(), others.begin(), others.end(),
                      [&](const Member& a, const Member& b) {
                        const bool bothOpaque = a.shape->as<OpaqueShape>() && b.shape->as<OpaqueShape>();
                        return bothOpaque || convertibleTo(depth - 1, *a.shape, *b.shape);
                      });
  }
  const auto* object = left.as<ObjectShape>();
  if (!object) return left.as<MemoryShape>() != nullptr;
  // Assumed memory takes on whatever type is read from it.
  return &left == &right || (!object->name.empty() && object->name == right.as<ObjectShape>()->name) ||
         (object->assumedSize && object->assumedSize == right.as<ObjectShape>()->assumedSize);
}

const Value& keyOf(const Value& item, const SequenceShape& shape) {
  return shape.keyed ? item.items.front() : item;
}

bool keepsRules(const Value& list, const SequenceShape& shape) {
  const auto& items = list.items;
  if (shape.zeroFree &&
      std::any_of(items.begin(), items.end(), [](const Value& item) { return item.bits == 0; })) {
    return false;
  }
  if (shape.arrangement == Arrangement::AsGiven && !shape.rectangular) return true;
  for (std::size_t i = 1; i < items.size(); ++i) {
    if (shape.rectangular && items[i].items.size() != items[0].items.size()) return false;
    if (shape.arrangement != Arrangement::AsGiven && order(items[i - 1], items[i]) > 0) return false;
    if (shape.unique && order(keyOf(items[i - 1], shape), keyOf(items[i], shape)) == 0) return false;
  }
  return true;
}

bool convertList(const Value& from, const SequenceShape& shape, Value& to) {
  if (!from.isList() || (shape.length && from.items.size() != *shape.length)) return false;
  to.setItems(ValueKind::List, from.items.size());
  const auto* number = shape.element->as<NumberShape>();
  for (std::size_t i = 0; i < from.items.size(); ++i) {
    if (!(number ? convertNumber(from.items[i], *number, to.items[i])
                 : convert(from.items[i], *shape.element, to.items[i]))) {
      return false;
    }
  }
  return keepsRules(to, shape);
}

bool convertRecord(const Value& from, const RecordShape& shape, Value& to) {
  if (from.kind != ValueKind::Record || from.items.size() != shape.members.size()) return false;
  to.setItems(ValueKind::Record, from.items.size());
  for (std::size_t i = 0; i < from.items.size(); ++i) {
    if (!convert(from.items[i], *shape.members[i].shape, to.items[i])) return false;
  }
  return true;
}

}  // namespace

bool convertible(const Shape& left, const Shape& right) {
  return convertibleTo(kConvertibleDepth, left, right);
}

bool convert(const Value& from, const Shape& shape, Value& to) {
  if (const auto* number = shape.as<NumberShape>()) return convertNumber(from, *number, to);
  if (const auto* sequence = shape.as<SequenceShape>()) return convertList(from, *sequence, to);
  if (const auto* record = shape.as<RecordShape>()) return convertRecord(from, *record, to);
  if (const auto* maybe = shape.as<MaybeShape>(); maybe && !from.isNothing())
    return convert(from, *maybe->inner, to);
  assign(to, from);
  if (const auto* object = shape.as<ObjectShape>()) {
    return from.kind == ValueKind::Assumed
               ? object->assumedSize.has_value()
               : from.kind == ValueKind::Calls || from.kind == ValueKind::Snapshot;
  }
  if (shape.as<MemoryShape>()) return from.kind == ValueKind::Memory;
  return shape.as<MaybeShape>() || from.kind == ValueKind::Unknown;
}

void repairList(Value& list, const SequenceShape& shape) {
  auto& items = list.items;
  if (shape.zeroFree) std::erase_if(items, [](const Value& item) { return item.bits == 0; });
  if (shape.length && items.size() != *shape.length)
    items.resize(*shape.length, simplestValue(*shape.element));
  if (shape.rectangular && !items.empty()) {
    const Value filler = simplestValue(*shape.element->as<SequenceShape>()->element);
    for (Value& row : items) row.items.resize(items.front().items.size(), filler);
  }
  if (shape.arrangement != Arrangement::AsGiven) sortItems(list);
  if (shape.unique) {
    const auto sameKey = [&](const Value& a, const Value& b) {
      return order(keyOf(a, shape), keyOf(b, shape)) == 0;
    };
    items.erase(std::unique(items.begin(), items.end(), sameKey), items.end());
  }
}

void repair(Value& value, const Shape& shape) {
  if (value.isNumber() || value.isNothing()) return;
  const auto* sequence = withoutMaybe(shape).as<SequenceShape>();
  if (!sequence || !sequence->element->as<NumberShape>()) {
    forEachChild(value, withoutMaybe(shape),
                 [](Value& child, const Shape& childShape) { repair(child, childShape); });
  }
  if (sequence) repairList(value, *sequence);
}

const Operation* operationOf(const Value& call, const ObjectShape& shape, bool isMaker) {
  for (const Operation& operation : isMaker ? shape.makers : shape.steps) {
    if (operation.key == call.bits && operation.parameters.size() == call.items.size()) return &operation;
  }
  return nullptr;
}

void forEachChild(Value& value, const Shape& shape, FunctionRef<void(Value&, const Shape&)> visit) {
  const auto visitMembers = [&](Value& holder, const std::vector<Member>& members) {
    for (std::size_t i = 0; i < holder.items.size(); ++i) visit(holder.items[i], *members[i].shape);
  };
  if (const auto* sequence = shape.as<SequenceShape>()) {
    for (Value& item : value.items) visit(item, *sequence->element);
  } else if (const auto* record = shape.as<RecordShape>()) {
    visitMembers(value, record->members);
  } else if (const auto* object = shape.as<ObjectShape>()) {
    for (Value& call : value.items) {
      if (const auto* operation = operationOf(call, *object, &call == value.items.data())) {
        visitMembers(call, operation->parameters);
      }
    }
  } else if (const auto* memory = shape.as<MemoryShape>()) {
    // Callers may stop early, so the cells that matter most come first.
    for (const bool isDirect : {true, false}) {
      for (Value& cell : value.items) {
        if (((cell.tag & MemoryShape::kReadDirectly) != 0) == isDirect)
          visit(cell.items[0], memory->shapeOf(cell));
      }
    }
  }
}

void forEachPart(Value& value, const Shape& shape, FunctionRef<void(Value&, const Shape&)> visit) {
  visit(value, shape);
  if (const auto* maybe = shape.as<MaybeShape>()) {
    if (!value.isNothing()) forEachPart(value, *maybe->inner, visit);
    return;
  }
  forEachChild(value, shape,
               [&](Value& child, const Shape& childShape) { forEachPart(child, childShape, visit); });
}

}  // namespace saber::generation
