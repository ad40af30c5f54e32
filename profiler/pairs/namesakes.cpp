#include "profiler/pairs/namesakes.h"

#include <algorithm>

namespace saber::profiler::pairs {
namespace {

using namespace evidence;
using conversion::Leaf;
using execution::Harness;

const std::string& typeName(const Harness& harness, TypeId type) {
  static const std::string kNone;
  return type == TypeId::Void ? kNone : harness.context().program.type(harness.id(), type)->name;
}

bool haveSameParameters(const Harness& first, const Harness& second) {
  const auto isInSecond = [&](const Parameter& one) {
    return !one.name.empty() &&
           std::ranges::any_of(second.function().parameters, [&](const Parameter& other) {
             return one.name == other.name && typeName(first, one.type) == typeName(second, other.type);
           });
  };
  return first.function().parameters.size() == second.function().parameters.size() &&
         std::ranges::all_of(first.function().parameters, isInSecond);
}

// The name of the struct or class that a slot holds, or an empty text.
std::string_view recordNameOf(const execution::Slot& slot) {
  const auto* record = conversion::heldShape(slot, slot.state ? *slot.state : *slot.input).as<RecordShape>();
  // A pair or a tuple gives its members no meaning.
  return record && !record->name.starts_with("std::") ? std::string_view(record->name) : "";
}

bool holdOneType(const PairRunner& runner, const Leaf& first, const Leaf& second) {
  const std::string_view name = recordNameOf(runner[0].harness.slots()[first.path.slot]);
  return !name.empty() && name == recordNameOf(runner[1].harness.slots()[second.path.slot]);
}

bool areNamesakes(const PairRunner& runner, const Leaf& first, const Leaf& second) {
  if (first.name != second.name) return false;
  const Harness& one = runner[0].harness;
  const Harness& other = runner[1].harness;
  switch (first.name.role) {
    case SlotRole::Global:
      return true;
    case SlotRole::This:
      return typeName(one, one.function().owner) == typeName(other, other.function().owner);
    case SlotRole::Argument:
      return haveSameParameters(one, other);
    case SlotRole::Result:
      return haveSameParameters(one, other) &&
             typeName(one, one.function().result) == typeName(other, other.function().result);
    default:
      return false;
  }
}

template <class Ports>
bool mayPair(const PairRunner& runner, const Ports& firsts, const Ports& seconds, const PortPair& link) {
  const Leaf& first = firsts[link[0]];
  const Leaf& second = seconds[link[1]];
  if (areNamesakes(runner, first, second)) return true;
  if (first.name.members != second.name.members && holdOneType(runner, first, second)) return false;
  for (std::size_t i = 0; i < seconds.size(); ++i) {
    if (areNamesakes(runner, first, seconds[i])) return false;
  }
  for (std::size_t i = 0; i < firsts.size(); ++i) {
    if (areNamesakes(runner, firsts[i], second)) return false;
  }
  return true;
}

bool correspond(const PairRunner& runner, const Mapping& mapping, const Leaf& first, const Leaf& second) {
  if (areNamesakes(runner, first, second)) return true;
  if (first.name == second.name && first.name.role != SlotRole::Argument && first.name.role != SlotRole::This)
    return true;
  const auto joinsTheirSlots = [&](const PortPair& link) {
    return runner[0].outputs[link[0]].path.slot == first.path.slot &&
           runner[1].outputs[link[1]].path.slot == second.path.slot;
  };
  return first.name.members == second.name.members && holdOneType(runner, first, second) &&
         std::ranges::any_of(mapping.outputs, joinsTheirSlots);
}

}  // namespace

bool areNamesakeInputs(const PairRunner& runner, const PortPair& link) {
  return areNamesakes(runner, runner[0].inputs[link[0]], runner[1].inputs[link[1]]);
}

bool mayPairInputs(const PairRunner& runner, const PortPair& link) {
  return mayPair(runner, runner[0].inputs, runner[1].inputs, link);
}

bool mayPairOutputs(const PairRunner& runner, const PortPair& link) {
  return mayPair(runner, runner[0].outputs, runner[1].outputs, link);
}

void pairRemainingOutputs(const PairRunner& runner, Mapping& mapping) {
  const auto isFree = [&](SideIndex side, std::uint32_t output) {
    const conversion::OutputPort& port = runner[side].outputs[output];
    return port.view == View::Plain && !runner[side].isStatic(port) && !runner.covers(mapping, side, output);
  };
  for (std::uint32_t first = 0; first < runner[0].outputs.size(); ++first) {
    for (std::uint32_t second = 0; second < runner[1].outputs.size() && isFree(0, first); ++second) {
      const conversion::OutputPort& one = runner[0].outputs[first];
      const conversion::OutputPort& other = runner[1].outputs[second];
      if (isFree(1, second) && (runner[0].writes(first) || runner[1].writes(second)) &&
          areComparable(one, other) && correspond(runner, mapping, one, other))
        mapping.outputs.push_back({first, second});
    }
  }
}

}  // namespace saber::profiler::pairs
