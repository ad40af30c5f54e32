#include "core/shape.h"

#include <algorithm>

#include "core/function_ref.h"

namespace saber {
namespace {

std::vector<Value> simplestValues(const std::vector<Member>& members) {
  std::vector<Value> values;
  values.reserve(members.size());
  for (const Member& member : members) values.push_back(simplestValue(*member.shape));
  return values;
}

Value simplestNumber(const NumberShape& number) {
  if (number.kind == NumberKind::Real) return Value::real(0);
  const auto isZero = [](const Enumerator& enumerator) { return enumerator.value == 0; };
  if (number.enumerators.empty() ||
      std::any_of(number.enumerators.begin(), number.enumerators.end(), isZero)) {
    return Value::integer(0);
  }
  return Value::integer(number.enumerators.front().value);
}

Value simplestObject(const ObjectShape& object) {
  if (object.makers.empty() && object.snapshots.empty() && object.assumedSize)
    return {ValueKind::Assumed, 0, AssumedAddress{.block = 1}.bits()};
  if (object.makers.empty())
    return object.snapshots.empty() ? Value{ValueKind::Unknown} : object.snapshots.front();
  const Operation& maker = object.makers.front();
  return {ValueKind::Calls, 0, 0, {{ValueKind::Call, 0, maker.key, simplestValues(maker.parameters)}}};
}

}  // namespace

const Shape& MemoryShape::shapeOf(const Value& cell) const {
  static const Shape kOpaque;
  const auto found = shapesByType->find(cell.tag & ~kReadDirectly);
  return found == shapesByType->end() ? kOpaque : *found->second;
}

const Shape& withoutMaybe(const Shape& shape) {
  const auto* maybe = shape.as<MaybeShape>();
  return maybe ? withoutMaybe(*maybe->inner) : shape;
}

bool isText(const Shape& shape) {
  const auto* sequence = shape.as<SequenceShape>();
  const auto* element = sequence ? sequence->element->as<NumberShape>() : nullptr;
  return element && element->kind == NumberKind::Character && element->bits == 8;
}

Value simplestValue(const Shape& shape) {
  return std::visit(
      Overloaded{
          [](const OpaqueShape&) { return Value{ValueKind::Unknown}; },
          [](const NumberShape& number) { return simplestNumber(number); },
          [](const SequenceShape& sequence) {
            if (!sequence.length) return Value::list();
            return Value::list(std::vector<Value>(*sequence.length, simplestValue(*sequence.element)));
          },
          [](const RecordShape& record) { return Value::record(simplestValues(record.members)); },
          [](const MaybeShape&) { return Value{}; },
          [](const ObjectShape& object) { return simplestObject(object); },
          [](const MemoryShape&) { return Value{ValueKind::Memory}; },
      },
      shape.form);
}

}  // namespace saber
