#include "profiler/pairs/throws.h"

#include <algorithm>
#include <cstring>
#include <set>

#include "core/text.h"
#include "core/wire.h"
#include "profiler/pairs/examples.h"

namespace saber::profiler::pairs {
namespace {

using namespace evidence;

// Padding holds the pattern of uninitialised memory.
bool fieldsDiffer(std::string_view one, std::string_view other) {
  constexpr auto kUnwritten = static_cast<char>(guards::kRareFills[0]);
  const auto [left, right] = std::ranges::mismatch(
      one, other, [](char a, char b) { return a == b || a == kUnwritten || b == kUnwritten; });
  return left != one.end() && right != other.end();
}

// The fields' types are not known here, and most are ints.
std::string textOfFields(std::string_view bytes) {
  std::vector<std::string> numbers;
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(int)) {
    int number = 0;
    std::memcpy(&number, &bytes[at], std::min(sizeof number, bytes.size() - at));
    numbers.push_back(std::to_string(number));
  }
  return '{' + join(numbers, ", ") + '}';
}

// The order of an unordered container is accidental, so no order counts.
bool statesDiffer(Value one, Value other) {
  if (one.kind == ValueKind::Unknown || other.kind == ValueKind::Unknown) return false;
  for (Value* state : {&one, &other}) {
    if (state->isList()) sortItems(*state);
  }
  return !agree(one, other, {1e-5});
}

bool haveOneShape(const execution::Slot& one, const execution::Slot& other) {
  return wire::encode(withShape({}, *one.state)) == wire::encode(withShape({}, *other.state));
}

}  // namespace

std::vector<PortValue> differencesAfterThrow(const PairRunner& runner, SideIndex side) {
  const SideIndex otherIndex = otherSide(side);
  const execution::Call& own = runner.run(side).call;
  const execution::Call& other = runner.run(otherIndex).call;
  std::vector<PortValue> differences;
  // Other text is only a caveat, and may lie among the fields.
  if (own.messages == other.messages && fieldsDiffer(own.thrownFields, other.thrownFields))
    differences.push_back(remark("its fields", textOfFields(own.thrownFields)));
  std::set<std::uint32_t> seen;
  for (const PortPair& link : runner.mapping().outputs) {
    const conversion::OutputPort& port = runner[side].outputs[link[side]];
    const conversion::OutputPort& partner = runner[otherIndex].outputs[link[otherIndex]];
    const Value& state = own.after.items[port.path.slot];
    const Value& otherState = other.after.items[partner.path.slot];
    if (port.view != View::Plain || partner.view != View::Plain ||
        port.path.members != partner.path.members || state == otherState ||
        !seen.insert(port.path.slot).second)
      continue;
    const execution::Slot& slot = runner[side].harness.slots()[port.path.slot];
    if (statesDiffer(state, otherState) &&
        haveOneShape(slot, runner[otherIndex].harness.slots()[partner.path.slot]))
      differences.push_back({slot.accessPath(), withShape(state, *slot.state)});
  }
  return differences;
}

}  // namespace saber::profiler::pairs
