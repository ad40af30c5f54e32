#include "profiler/pairs/mapping_description.h"

namespace saber::profiler::pairs {
namespace {

using namespace execution;
using namespace evidence;
using execution::extent::Tied;

bool matters(const PairRunner& runner, SideIndex side, std::size_t port) {
  return runner[side].model.inputs[port].influence != study::Influence::None;
}

// Whether the input is an option that the other function, a wrapper of this one, passes a fixed value for.
// The option is assumed to matter, even if no input showed that it does.
bool isFixedByOther(const PairRunner& runner, SideIndex side, std::size_t port) {
  const Harness& harness = runner[side].harness;
  const conversion::InputPort& input = runner[side].inputs[port];
  const Slot& slot = harness.slots()[input.path.slot];
  if (slot.role != SlotRole::Argument || slot.isOutput || !slot.input->as<NumberShape>()) return false;
  if (!harness.function().parameters[slot.argument - harness.function().takesObject()].isUsed) return false;
  const Reach reach = harness.context().program.reach(runner[otherSide(side)].harness.id());
  return std::ranges::count(reach.functions, harness.id()) > 0;
}

// The old value of an out-parameter matters only where it is left unwritten, and a view excludes that part.
bool isBehindView(const PairRunner& runner, SideIndex side, std::size_t port) {
  return std::ranges::any_of(runner.mapping().outputs, [&](const PortPair& link) {
    const conversion::OutputPort& output = runner[side].outputs[link[side]];
    return output.view != conversion::View::Plain && runner[side].outputs[output.covers[0]].ownInput == port;
  });
}

// The ports of the other function that stand for a slot: its inputs, or else its outputs.
std::vector<Port> partnersOf(const PairRunner& runner, SideIndex side, const Slot& slot) {
  std::vector<Port> ports;
  const SideIndex other = otherSide(side);
  for (std::size_t i = 0; i < runner[side].inputs.size(); ++i) {
    const PortPair* paired = pairWith(runner.mapping().inputs, side, i);
    if (paired && runner[side].inputs[i].path.slot == slot.index)
      ports.push_back({runner[other].inputs[(*paired)[other]].name});
  }
  for (const PortPair& paired : runner.mapping().outputs) {
    if (ports.empty() && runner[side].outputs[paired[side]].path.slot == slot.index)
      ports.push_back(runner[other].outputs.describe(paired[other]));
  }
  return ports;
}

// The length parameter that a buffer is tied to, if the ports are just one buffer parameter.
const Tied* tieOf(const Harness& harness, std::span<const Port> buffer) {
  for (std::size_t i = 0; buffer.size() == 1 && i < harness.plan().parameters.size(); ++i) {
    if (buffer[0] == Port{{SlotRole::Argument, parameterName(harness.function(), i)}})
      return std::get_if<Tied>(&harness.plan().parameters[i].extent);
  }
  return nullptr;
}

// The argument for a parameter that holds the length or the end of a buffer.
ArgumentSource lengthArgument(const PairRunner& runner, SideIndex side, std::size_t parameter) {
  using Kind = ArgumentSource::Kind;
  const Harness& harness = runner[side].harness;
  const Harness& other = runner[otherSide(side)].harness;
  for (std::size_t i = 0; i < harness.plan().parameters.size(); ++i) {
    const auto* tie = std::get_if<Tied>(&harness.plan().parameters[i].extent);
    const bool isColumns = tie && tie->by == Tied::By::RowsAndColumns && tie->columns == parameter;
    if (!tie || (tie->parameter != parameter && !isColumns)) continue;
    const std::vector<Port> buffer = partnersOf(runner, side, *harness.slotOf(i));
    if (const Tied* theirs = tieOf(other, buffer); theirs && theirs->by == tie->by) {
      const std::string length =
          parameterName(other.function(), isColumns ? theirs->columns : theirs->parameter);
      return {Kind::Value, {Port{{SlotRole::Argument, length}}}};
    }
    return {tie->by == Tied::By::EndPointer ? Kind::End
            : isColumns                     ? Kind::ColumnCount
                                            : Kind::Size,
            buffer, harness.slotOf(i)->name};
  }
  return {};
}

Substitution substitutionFor(const PairRunner& runner, SideIndex side) {
  const Harness& harness = runner[side].harness;
  Substitution substitution;
  if (harness.function().kind == FunctionKind::Method)
    substitution.object = partnersOf(runner, side, harness.slots()[harness.assumes() ? 1 : 0]);
  for (std::size_t i = 0; i < harness.function().parameters.size(); ++i) {
    const Slot* slot = harness.slotOf(i);
    substitution.arguments.push_back(
        slot ? ArgumentSource{ArgumentSource::Kind::Value, partnersOf(runner, side, *slot), slot->name}
             : lengthArgument(runner, side, i));
  }
  return substitution;
}

}  // namespace

void describeMapping(const PairRunner& runner, const InputMatcher& matcher, Comparison& comparison) {
  const Mapping& mapping = comparison.mapping = runner.mapping();
  for (const auto [first, second] : mapping.inputs) {
    if (matters(runner, 0, first) || matters(runner, 1, second))
      comparison.inputs.push_back({Port{runner[0].inputs[first].name}, Port{runner[1].inputs[second].name}});
  }
  for (const auto [first, second] : mapping.outputs)
    comparison.outputs.push_back({runner[0].outputs.describe(first), runner[1].outputs.describe(second)});

  for (const SideIndex index : kSides) {
    const study::PreparedFunction& prepared = runner[index];
    Side& side = comparison.sides[index];
    for (const std::uint32_t port : matcher.ports(index)) {
      if (!pairWith(mapping.inputs, index, port) &&
          (matters(runner, index, port) || isFixedByOther(runner, index, port)) &&
          !isBehindView(runner, index, port) && !prepared.isStatic(prepared.inputs[port]))
        side.unmatchedInputs.push_back({prepared.inputs[port].name});
    }
    for (std::size_t i = 0; i < prepared.outputs.size(); ++i) {
      const conversion::OutputPort& output = prepared.outputs[i];
      const study::OutputRole role = prepared.model.outputs[i].role;
      const bool isConstantWrite =
          role == study::OutputRole::Constant && prepared.writes(i) && output.name.role != SlotRole::Result;
      const bool needsPartner = (role == study::OutputRole::Informative || isConstantWrite) &&
                                output.view == View::Plain && !prepared.isStatic(output);
      if (needsPartner && !runner.covers(index, i))
        side.unmatchedOutputs.push_back(prepared.outputs.describe(i));
    }
    side.unreadableOutput = prepared.model.unreadableOutput;
    side.substitution = wire::Encoded(substitutionFor(runner, index));
  }
}

}  // namespace saber::profiler::pairs
