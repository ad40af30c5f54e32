#include "profiler/pairs/input_matching.h"

#include "generation/conform.h"
#include "profiler/pairs/namesakes.h"

namespace saber::profiler::pairs {
namespace {

using namespace evidence;
using namespace conversion;

constexpr std::size_t kMostWaysUnpruned = 130;
constexpr std::size_t kMostSteps = 200'000;  // steps of the enumeration, most of which run nothing

const Shape* classOf(const study::PreparedFunction& prepared, std::size_t slot) {
  for (std::size_t i = 0; i < prepared.inputs.size(); ++i) {
    if (prepared.inputs[i].kind == PortKind::Object && prepared.inputs[i].path.slot == slot)
      return prepared.inputs[i].shape;
  }
  return nullptr;
}

// Whether two code bases have the same class, so that the same calls make an object of each.
bool haveSameOperations(const Shape& one, const Shape& other) {
  const auto* first = withoutMaybe(one).as<ObjectShape>();
  const auto* second = withoutMaybe(other).as<ObjectShape>();
  return first && second && !first->makers.empty() &&
         std::ranges::equal(first->makers, second->makers, {}, &Operation::key, &Operation::key) &&
         std::ranges::equal(first->steps, second->steps, {}, &Operation::key, &Operation::key);
}

bool takesClass(const study::PreparedFunction& prepared, const Shape* objectClass) {
  for (std::size_t slot = 0; slot < prepared.harness.slots().size(); ++slot) {
    const Shape* taken = classOf(prepared, slot);
    if (taken == objectClass) return true;
    if (taken && generation::convertible(*taken, *objectClass) &&
        (prepared.harness.context().comparesRevisions() || haveSameOperations(*taken, *objectClass)))
      return true;
  }
  return false;
}

// The size of a largest matching, by augmenting paths.
std::size_t largestMatching(const std::vector<std::vector<bool>>& allowed, std::size_t columns) {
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

InputMatcher::InputMatcher(const PairRunner& runner) : runner_(runner) {
  for (const SideIndex side : kSides) {
    const study::PreparedFunction& prepared = runner[side];
    for (std::uint32_t i = 0; i < prepared.inputs.size(); ++i) {
      const InputPort& port = prepared.inputs[i];
      const Shape* objectClass = classOf(prepared, port.path.slot);
      if (port.kind == PortKind::Presence) continue;
      if (objectClass) {
        // An object whose members cannot be read can take part only as a whole.
        const bool hasMembers =
            i + 1 < prepared.inputs.size() && prepared.inputs[i + 1].kind == PortKind::Member;
        const bool isWhole = takesClass(runner[otherSide(side)], objectClass) ||
                             (port.kind == PortKind::Object && !hasMembers);
        if (isWhole != (port.kind == PortKind::Object)) continue;
      }
      ports_[side].push_back(i);
      if (prepared.model.inputs[i].influence != study::Influence::None) influential_[side].push_back(i);
    }
  }
}

bool InputMatcher::canPair(const PortPair& link) const {
  const InputPort& first = runner_[0].inputs[link[0]];
  const InputPort& second = runner_[1].inputs[link[1]];
  if (runner_[0].isSystemCall(first) != runner_[1].isSystemCall(second)) return false;
  // No caller can set a function's static variable, so two that start with different values never stand for
  // each other.
  if (runner_[0].isStatic(first) && runner_[1].isStatic(second) &&
      hashValue(runner_[0].harness.simplestInput().items[first.path.slot]) !=
          hashValue(runner_[1].harness.simplestInput().items[second.path.slot]))
    return false;
  return (first.isSettable || second.isSettable) && generation::convertible(*first.shape, *second.shape) &&
         mayPairInputs(runner_, link);
}

InputMatcher::Allowed InputMatcher::allowedLinks(bool bySignature) const {
  Allowed allowed;
  for (const std::uint32_t first : influential_[0]) {
    auto& row = allowed.emplace_back();
    for (const std::uint32_t second : influential_[1]) {
      row.push_back(canPair({first, second}) &&
                    (!bySignature ||
                     runner_[0].model.inputs[first].signature == runner_[1].model.inputs[second].signature));
    }
  }
  return allowed;
}

// Also pairs the remaining inputs. They seem not to matter, but if they do, they most likely correspond.
std::vector<PortPair> InputMatcher::withLeftovers() const {
  std::vector<PortPair> links = links_;
  const auto isSpare = [&](SideIndex side, std::uint32_t port) {
    const study::PreparedFunction& prepared = runner_[side];
    const bool isOverwritten =
        prepared.harness.slots()[prepared.inputs[port].path.slot].role != execution::SlotRole::Argument;
    const bool matters = prepared.model.inputs[port].influence != study::Influence::None ||
                         prepared.isMemory(prepared.inputs[port]);
    return !pairWith(links, side, port) && prepared.inputs[port].isSettable &&
           (matters || !isOverwritten || prepared.inputs[port].kind == PortKind::Object);
  };
  for (const std::uint32_t first : ports_[0]) {
    for (const std::uint32_t second : ports_[1]) {
      // An output that a call leaves alone must start with the same value in both.
      const bool isSamePlace = !pairWith(links, 0, first) && !pairWith(links, 1, second) &&
                               areNamesakeInputs(runner_, {first, second}) &&
                               runner_[0].inputs[first].kind == PortKind::Plain;
      if ((isSamePlace || (isSpare(0, first) && isSpare(1, second))) && canPair({first, second}))
        links.push_back({first, second});
    }
  }
  return links;
}

bool InputMatcher::extend(const Allowed& allowed, std::size_t next, std::size_t skipsLeft,
                          FunctionRef<bool(std::span<const PortPair>)> visit) {
  if (next == allowed.size()) return visit(withLeftovers());
  if (stepsLeft_ == 0) return false;
  --stepsLeft_;
  for (std::size_t column = 0; column < influential_[1].size(); ++column) {
    if (!allowed[next][column] || pairWith(links_, 1, influential_[1][column])) continue;
    links_.push_back({influential_[0][next], influential_[1][column]});
    const bool going = extend(allowed, next + 1, skipsLeft, visit);
    links_.pop_back();
    if (!going) return false;
  }
  return skipsLeft == 0 || extend(allowed, next + 1, skipsLeft - 1, visit);
}

bool InputMatcher::forEach(FunctionRef<bool(std::span<const PortPair>)> visit) {
  const Allowed convertible = allowedLinks(false);
  const std::size_t pairable = largestMatching(convertible, influential_[1].size());
  const auto enumerate = [&](const Allowed& allowed, FunctionRef<bool(std::span<const PortPair>)> each) {
    stepsLeft_ = kMostSteps;
    return extend(allowed, 0, allowed.size() - pairable, each);
  };
  std::size_t ways = 0;
  if (enumerate(convertible, [&](std::span<const PortPair>) { return ++ways <= kMostWaysUnpruned; })) {
    enumerate(convertible, visit);
    return true;
  }
  const Allowed alike = allowedLinks(true);
  if (largestMatching(alike, influential_[1].size()) == pairable) {
    enumerate(alike, visit);
    return true;
  }
  enumerate(convertible, [&](std::span<const PortPair> links) { return visit(links), false; });
  return false;
}

}  // namespace saber::profiler::pairs
