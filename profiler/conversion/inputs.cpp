#include "profiler/conversion/inputs.h"

#include <algorithm>

#include "core/assign.h"
#include "evidence/named_input.h"
#include "generation/conform.h"

namespace saber::profiler::conversion {

namespace {

using namespace execution;

evidence::AccessPath wholeObject(const Slot& slot) {
  return {slot.role, slot.name, {}, slot.role == evidence::SlotRole::This};
}

}  // namespace

const Shape& heldShape(const Slot& slot, const Shape& shape) {
  const auto* maybe = shape.as<MaybeShape>();
  return slot.isNullable && maybe ? *maybe->inner : shape;
}

InputPorts::InputPorts(const Harness& harness) : harness_(harness) {
  for (std::uint32_t i = 0; i < harness.slots().size(); ++i) {
    const Slot& slot = harness.slots()[i];
    if (slot.object) {
      addObject(slot);
      continue;
    }
    const std::vector<Leaf> leaves = leavesOf(slot.accessPath(), heldShape(slot, *slot.input), i);
    for (const Leaf& leaf : leaves) ports_.push_back({leaf});
    if (leaves.empty() && slot.isNullable)
      ports_.push_back({{slot.accessPath(), &heldShape(slot, *slot.input), {i, {}}}, PortKind::Presence});
  }
}

void InputPorts::addObject(const Slot& slot) {
  const auto index = static_cast<std::uint32_t>(slot.index);
  ports_.push_back({{wholeObject(slot), &heldShape(slot, *slot.input), {index, {}}}, PortKind::Object});
  const std::vector<Leaf> members = leavesOf(slot.accessPath(), heldShape(slot, *slot.state), index);
  objects_.push_back({slot.index, ports_.size(), members.size(), MemberSetter(slot, members)});
  for (std::size_t i = 0; i < members.size(); ++i)
    ports_.push_back({members[i], PortKind::Member, objects_.back().setter.canSet(i)});
}

bool InputPorts::assemble(const PortValues& values, const Input& base, Input& input) const {
  assign(input, base);
  for (std::size_t i = 0; i < ports_.size(); ++i) {
    if (!values[i]) continue;
    const InputPort& port = ports_[i];
    Value& slot = input.items[port.path.slot];
    if (values[i]->isNothing() && harness_.slots()[port.path.slot].acceptsNull &&
        (values[i] == &kNullSlot || !port.shape->as<MaybeShape>())) {
      slot.set(ValueKind::Nothing);
    } else if (port.kind != PortKind::Member) {
      if (!port.path.members.empty() && slot.isNothing()) return false;
      if (!generation::convert(*values[i], *port.shape, port.path.in(input))) return false;
    }
  }
  for (const MadeObject& object : objects_) {
    const auto members = std::span(values).subspan(object.firstMember, object.memberCount);
    const bool isAskedFor = std::ranges::any_of(members, [](const Value* value) { return value != nullptr; });
    Value& slot = input.items[object.slot];
    if (isAskedFor && !slot.isNothing() && !object.setter.make(members, slot)) return false;
  }
  return harness_.tieLengths(input);
}

bool InputPorts::assembleNamed(const Value& named, const Input& base, Input& input) const {
  PortValues values;
  for (const InputPort& port : ports_) values.push_back(evidence::valueIn(named, port.name));
  return assemble(values, base, input);
}

bool InputPorts::tookMembers(const PortValues& values, const Call& call) const {
  if (call.trouble == Call::Trouble::NotBuilt) return false;
  for (const MadeObject& object : objects_) {
    for (std::size_t i = object.firstMember; i < object.firstMember + object.memberCount; ++i) {
      if (values[i] && order(*values[i], ports_[i].path.in(call.before)) != 0) return false;
    }
  }
  return true;
}

std::vector<evidence::PortValue> InputPorts::record(const Input& input,
                                                    FunctionRef<bool(std::size_t port)> wanted) const {
  std::vector<evidence::PortValue> parts;
  std::size_t lastWhole = kMaxSlots;
  for (std::size_t i = 0; i < ports_.size(); ++i) {
    const InputPort& port = ports_[i];
    const Slot& slot = harness_.slots()[port.path.slot];
    const Value& whole = input.items[slot.index];
    if (!wanted(i) || slot.index == lastWhole || (port.kind == PortKind::Presence && !whole.isNothing()))
      continue;
    if (slot.object || (slot.acceptsNull && whole.isNothing())) {
      parts.push_back({wholeObject(slot), withShape(whole, *slot.input)});
      lastWhole = slot.index;
    } else {
      parts.push_back({port.name, withShape(port.path.in(input), *port.shape)});
    }
  }
  return parts;
}

}  // namespace saber::profiler::conversion
