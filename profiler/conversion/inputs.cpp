#include "profiler/conversion/inputs.h"

#include <algorithm>

#include "core/assign.h"
#include "core/print.h"
#include "core/text.h"
#include "profiler/generation/conform.h"

namespace saber::profiler {

const Shape& heldShape(const Slot& slot, const Shape& shape) {
  const auto* maybe = shape.as<MaybeShape>();
  return slot.isNullable && maybe ? *maybe->inner : shape;
}

InputPorts::InputPorts(const Subject& subject) : subject_(subject) {
  for (std::uint32_t i = 0; i < subject.slots().size(); ++i) {
    const Slot& slot = subject.slots()[i];
    if (slot.object) {
      addObject(slot);
      continue;
    }
    const std::vector<Leaf> leaves = leavesOf(slot.name, heldShape(slot, *slot.input), i);
    for (const Leaf& leaf : leaves) ports_.push_back({leaf});
    if (leaves.empty() && slot.isNullable)
      ports_.push_back({{slot.name, &heldShape(slot, *slot.input), {i, {}}}, PortKind::Presence});
  }
}

void InputPorts::addObject(const Slot& slot) {
  const auto index = static_cast<std::uint32_t>(slot.index);
  ports_.push_back({{slot.name == "this" ? "*this" : slot.name, &heldShape(slot, *slot.input), {index, {}}},
                    PortKind::Object});
  const std::vector<Leaf> members = leavesOf(slot.name, heldShape(slot, *slot.state), index);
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
    if (values[i]->isNothing() && subject_.slots()[port.path.slot].acceptsNull &&
        !port.shape->as<MaybeShape>()) {
      slot.set(ValueKind::Nothing);
    } else if (port.kind != PortKind::Member) {
      if (!port.path.members.empty() && slot.isNothing()) return false;
      if (!generation::convert(*values[i], *port.shape, port.path.in(input))) return false;
    }
  }
  for (const MadeObject& object : objects_) {
    const auto members = std::span(values).subspan(object.firstMember, object.memberCount);
    const bool isAskedFor =
        std::any_of(members.begin(), members.end(), [](const Value* value) { return value != nullptr; });
    Value& slot = input.items[object.slot];
    if (isAskedFor && !slot.isNothing() && !object.setter.make(members, slot)) return false;
  }
  return subject_.settle(input);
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

std::string InputPorts::show(const Input& input, FunctionRef<bool(std::size_t port)> wanted) const {
  std::vector<std::string> parts;
  std::size_t lastWhole = kMaxSlots;
  for (std::size_t i = 0; i < ports_.size(); ++i) {
    const InputPort& port = ports_[i];
    const Slot& slot = subject_.slots()[port.path.slot];
    const Value& whole = input.items[slot.index];
    if (!wanted(i) || slot.index == lastWhole || (port.kind == PortKind::Presence && !whole.isNothing()))
      continue;
    if (slot.object || (slot.acceptsNull && whole.isNothing())) {
      parts.push_back((slot.name == "this" ? "*this" : slot.name) + " = " + print(whole, slot.input));
      lastWhole = slot.index;
    } else {
      parts.push_back(port.name + " = " + print(port.path.in(input), port.shape));
    }
  }
  return join(parts, ", ");
}

}  // namespace saber::profiler
