#include "profiler/pairs/input_matching.h"

#include "profiler/generation/conform.h"

namespace saber::profiler {
namespace {

constexpr std::size_t kMostWaysUnpruned = 130;
constexpr std::size_t kMostSteps = 200'000;  // of the enumeration, most of which run nothing

const Shape* classOf(const Specimen& specimen, std::size_t slot) {
  for (std::size_t i = 0; i < specimen.inputs.size(); ++i) {
    if (specimen.inputs[i].kind == PortKind::Object && specimen.inputs[i].path.slot == slot)
      return specimen.inputs[i].shape;
  }
  return nullptr;
}

bool takesClass(const Specimen& specimen, const Shape* objectClass) {
  for (std::size_t slot = 0; slot < specimen.subject.slots().size(); ++slot) {
    if (classOf(specimen, slot) == objectClass) return true;
  }
  return false;
}

// The size of a largest matching, by augmenting paths.
std::size_t mostJoinable(const std::vector<std::vector<bool>>& allowed, std::size_t columns) {
  std::vector<std::size_t> rowOf(columns, allowed.size());
  std::vector<bool> seen;
  const auto augment = [&](const auto& self, std::size_t row) -> bool {
    for (std::size_t column = 0; column < columns; ++column) {
      if (!allowed[row][column] || seen[column]) continue;
      seen[column] = true;
      if (rowOf[column] != allowed.size() && !self(self, rowOf[column])) continue;
      rowOf[column] = row;
      return true;
    }
    return false;
  };
  std::size_t size = 0;
  for (std::size_t row = 0; row < allowed.size(); ++row) {
    seen.assign(columns, false);
    size += augment(augment, row);
  }
  return size;
}

}  // namespace

InputMatcher::InputMatcher(const Duel& duel) : duel_(duel) {
  for (const SideIndex side : kSides) {
    const Specimen& specimen = duel[side];
    for (std::uint32_t i = 0; i < specimen.inputs.size(); ++i) {
      const InputPort& port = specimen.inputs[i];
      const Shape* objectClass = classOf(specimen, port.path.slot);
      if (port.kind == PortKind::Presence) continue;
      if (objectClass) {
        // An object whose members cannot be read has only itself to show for what it brings.
        const bool hasMembers =
            i + 1 < specimen.inputs.size() && specimen.inputs[i + 1].kind == PortKind::Member;
        const bool isWhole =
            takesClass(duel[otherSide(side)], objectClass) || (port.kind == PortKind::Object && !hasMembers);
        if (isWhole != (port.kind == PortKind::Object)) continue;
      }
      ports_[side].push_back(i);
      if (specimen.notes.inputs[i].influence != Influence::None) mattering_[side].push_back(i);
    }
  }
}

bool InputMatcher::canJoin(const Joint& joint) const {
  const InputPort& first = duel_[0].inputs[joint[0]];
  const InputPort& second = duel_[1].inputs[joint[1]];
  if (duel_[0].isKernels(first) != duel_[1].isKernels(second)) return false;
  return (first.isSettable || second.isSettable) && generation::convertible(*first.shape, *second.shape);
}

InputMatcher::Allowed InputMatcher::allowedJoints(bool bySignature) const {
  Allowed allowed;
  for (const std::uint32_t first : mattering_[0]) {
    auto& row = allowed.emplace_back();
    for (const std::uint32_t second : mattering_[1]) {
      row.push_back(canJoin({first, second}) &&
                    (!bySignature ||
                     duel_[0].notes.inputs[first].signature == duel_[1].notes.inputs[second].signature));
    }
  }
  return allowed;
}

// Inputs that seem not to matter may yet do so, and then are most likely each other's partners.
std::vector<Joint> InputMatcher::withLeftovers() const {
  std::vector<Joint> joints = joints_;
  const auto isSpare = [&](SideIndex side, std::uint32_t port) {
    const Specimen& specimen = duel_[side];
    const bool isOverwritten =
        specimen.subject.slots()[specimen.inputs[port].path.slot].role != SlotRole::Argument;
    const bool matters = specimen.notes.inputs[port].influence != Influence::None;
    return !jointOf(joints, side, port) && specimen.inputs[port].isSettable &&
           (matters || !isOverwritten || specimen.inputs[port].kind == PortKind::Object);
  };
  for (const std::uint32_t first : ports_[0]) {
    for (const std::uint32_t second : ports_[1]) {
      if (isSpare(0, first) && isSpare(1, second) && canJoin({first, second}))
        joints.push_back({first, second});
    }
  }
  return joints;
}

bool InputMatcher::extend(const Allowed& allowed, std::size_t next, std::size_t skipsLeft,
                          FunctionRef<bool(std::span<const Joint>)> visit) {
  if (next == allowed.size()) return visit(withLeftovers());
  if (stepsLeft_ == 0) return false;
  --stepsLeft_;
  for (std::size_t column = 0; column < mattering_[1].size(); ++column) {
    if (!allowed[next][column] || jointOf(joints_, 1, mattering_[1][column])) continue;
    joints_.push_back({mattering_[0][next], mattering_[1][column]});
    const bool going = extend(allowed, next + 1, skipsLeft, visit);
    joints_.pop_back();
    if (!going) return false;
  }
  return skipsLeft == 0 || extend(allowed, next + 1, skipsLeft - 1, visit);
}

bool InputMatcher::forEach(FunctionRef<bool(std::span<const Joint>)> visit) {
  const Allowed convertible = allowedJoints(false);
  const std::size_t joinable = mostJoinable(convertible, mattering_[1].size());
  const auto enumerate = [&](const Allowed& allowed, FunctionRef<bool(std::span<const Joint>)> each) {
    stepsLeft_ = kMostSteps;
    return extend(allowed, 0, allowed.size() - joinable, each);
  };
  std::size_t ways = 0;
  if (enumerate(convertible, [&](std::span<const Joint>) { return ++ways <= kMostWaysUnpruned; })) {
    enumerate(convertible, visit);
    return true;
  }
  const Allowed alike = allowedJoints(true);
  if (mostJoinable(alike, mattering_[1].size()) == joinable) {
    enumerate(alike, visit);
    return true;
  }
  enumerate(convertible, [&](std::span<const Joint> joints) { return visit(joints), false; });
  return false;
}

}  // namespace saber::profiler
