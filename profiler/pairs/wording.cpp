#include "profiler/pairs/wording.h"

#include "core/text.h"

namespace saber::profiler {
namespace {

bool matters(const Duel& duel, SideIndex side, std::size_t port) {
  return duel[side].notes.inputs[port].influence != Influence::None;
}

// A wrapper fixes an option of the function that it calls. The option is there to make a difference, even if
// no input showed one.
bool isFixedByOther(const Duel& duel, SideIndex side, std::size_t port) {
  const Subject& subject = duel[side].subject;
  const InputPort& input = duel[side].inputs[port];
  const Slot& slot = subject.slots()[input.path.slot];
  if (slot.role != SlotRole::Argument || slot.isOutput || !slot.input->as<NumberShape>()) return false;
  if (!subject.function().parameters[slot.argument - subject.function().takesObject()].isUsed) return false;
  const Reach reach = subject.context().program.reach(duel[otherSide(side)].subject.id());
  return std::ranges::count(reach.functions, subject.id()) > 0;
}

// What an out-parameter held before matters only where it is left unwritten, which a view leaves out.
bool isBehindView(const Duel& duel, SideIndex side, std::size_t port) {
  return std::ranges::any_of(duel.mapping().outputs, [&](const Joint& joint) {
    const OutputPort& output = duel[side].outputs[joint[side]];
    return output.view != View::Plain && duel[side].outputs[output.covers[0]].ownInput == port;
  });
}

// What the other side has for each port of a slot.
std::vector<std::string> partnersOf(const Duel& duel, SideIndex side, const Slot& slot) {
  std::vector<std::string> names;
  const Specimen& other = duel[otherSide(side)];
  for (std::size_t i = 0; i < duel[side].inputs.size(); ++i) {
    const Joint* joint =
        duel[side].inputs[i].path.slot == slot.index ? jointOf(duel.mapping().inputs, side, i) : nullptr;
    if (joint) names.push_back(other.inputs[(*joint)[otherSide(side)]].name);
  }
  for (std::size_t i = 0; names.empty() && i < duel.mapping().outputs.size(); ++i) {
    const Joint& joint = duel.mapping().outputs[i];
    if (duel[side].outputs[joint[side]].path.slot == slot.index)
      names.push_back(other.outputs[joint[otherSide(side)]].name);
  }
  return names;
}

std::string argumentFor(const Duel& duel, SideIndex side, const Slot& slot) {
  const std::vector<std::string> names = partnersOf(duel, side, slot);
  if (names.empty()) return "/* " + slot.name + " */ {}";
  return names.size() == 1 ? names[0] : "{" + join(names, ", ") + "}";
}

// The parameter that a buffer of this name is tied to, if any.
const extent::Tied* tieOf(const Subject& subject, const std::string& buffer) {
  for (std::size_t i = 0; i < subject.plan().parameters.size(); ++i) {
    if (parameterName(subject.function(), i) == buffer)
      return std::get_if<extent::Tied>(&subject.plan().parameters[i].extent);
  }
  return nullptr;
}

std::string lengthArgument(const Duel& duel, SideIndex side, std::size_t parameter) {
  const Subject& subject = duel[side].subject;
  const Subject& other = duel[otherSide(side)].subject;
  for (std::size_t i = 0; i < subject.plan().parameters.size(); ++i) {
    const auto* tie = std::get_if<extent::Tied>(&subject.plan().parameters[i].extent);
    const bool isColumns = tie && tie->by == extent::Tied::By::RowsAndColumns && tie->columns == parameter;
    if (!tie || (tie->parameter != parameter && !isColumns)) continue;
    const std::string buffer = argumentFor(duel, side, *subject.slotOf(i));
    if (const auto* theirs = tieOf(other, buffer); theirs && theirs->by == tie->by) {
      return parameterName(other.function(), isColumns ? theirs->columns : theirs->parameter);
    }
    return (tie->by == extent::Tied::By::EndPointer ? "end(" : "size(") + buffer + (isColumns ? "[0])" : ")");
  }
  return {};
}

std::string callInPlaceOfOther(const Duel& duel, SideIndex side) {
  const Subject& subject = duel[side].subject;
  const Function& function = subject.function();
  std::vector<std::string> arguments;
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    const Slot* slot = subject.slotOf(i);
    arguments.push_back(slot ? argumentFor(duel, side, *slot) : lengthArgument(duel, side, i));
  }
  std::string callee = function.name;
  if (function.kind == FunctionKind::Method) {
    const std::string owner = subject.context().program.type(subject.id(), function.owner)->name;
    const std::vector<std::string> state = partnersOf(duel, side, subject.slots()[0]);
    const std::string method = callee.starts_with(owner + "::") ? callee.substr(owner.size() + 2) : callee;
    callee =
        state == std::vector<std::string>{"*this"} ? method : owner + "(" + join(state, ", ") + ")." + method;
  }
  return callee + "(" + join(arguments, ", ") + ")";
}

}  // namespace

void describeMapping(const Duel& duel, const InputMatcher& matcher, Comparison& comparison) {
  const Mapping& mapping = duel.mapping();
  for (const Joint& joint : mapping.inputs) {
    if (matters(duel, 0, joint[0]) || matters(duel, 1, joint[1])) {
      comparison.inputs.push_back({duel[0].inputs[joint[0]].name, duel[1].inputs[joint[1]].name});
    }
  }
  for (const Joint& joint : mapping.outputs)
    comparison.outputs.push_back({duel[0].outputs[joint[0]].name, duel[1].outputs[joint[1]].name});
  for (const SideIndex index : kSides) {
    const Specimen& specimen = duel[index];
    Side& side = comparison.sides[index];
    for (const std::uint32_t port : matcher.ports(index)) {
      if (!jointOf(mapping.inputs, index, port) &&
          (matters(duel, index, port) || isFixedByOther(duel, index, port)) &&
          !isBehindView(duel, index, port))
        side.unmatchedInputs.push_back(specimen.inputs[port].name);
    }
    for (std::size_t i = 0; i < specimen.outputs.size(); ++i) {
      const bool speaks = specimen.notes.outputs[i].role == OutputRole::Informative &&
                          specimen.outputs[i].view == View::Plain;
      if (speaks && !duel.covers(index, i)) side.unmatchedOutputs.push_back(specimen.outputs[i].name);
    }
    if (!specimen.notes.unseenOutput.empty()) side.unmatchedOutputs.push_back(specimen.notes.unseenOutput);
    side.callInPlaceOfOther = callInPlaceOfOther(duel, index);
  }
}

std::string whyNoMapping(const Comparison& comparison) {
  const bool lacksInputs = comparison.inputs.empty();
  std::vector<std::string> parts;
  for (const SideIndex index : kSides) {
    const Side& side = comparison.sides[index];
    const std::vector<std::string>& names = lacksInputs ? side.unmatchedInputs : side.unmatchedOutputs;
    if (names.empty()) continue;
    parts.push_back(std::string(index == 0 ? "the first's " : "the second's ") +
                    (lacksInputs ? "input " : "output ") + join(names, ", "));
  }
  if (!parts.empty()) return "no partner for " + join(parts, " or ");
  return lacksInputs ? "neither has an input that affects an output"
                     : "no input converts to one that both complete";
}

}  // namespace saber::profiler
