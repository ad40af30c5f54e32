#include "report/shown_comparison.h"

#include <fmt/core.h>

#include <algorithm>

#include "report/wording/evidence.h"

namespace saber::report {
namespace {

using namespace evidence;

// Whether the two ports are the parameters in one position, or the same other place.
bool isObvious(const ShownPair& pair, const Link& link) {
  const auto positionOf = [&](SideIndex side) {
    const std::vector<Parameter>& parameters =
        pair.program.function(pair.functions[side ^ pair.first]).parameters;
    return std::ranges::find(parameters, link[side].path.variable, &Parameter::name) - parameters.begin();
  };
  const AccessPath& one = link[0].path;
  const AccessPath& other = link[1].path;
  if (one.role != other.role || one.members != other.members || link[0].view != link[1].view) return false;
  return one.role == SlotRole::Argument ? positionOf(0) == positionOf(1) : one.variable == other.variable;
}

ShownCall show(const Example& example, SideIndex first) {
  const CallRecord& subject = example[first];
  const CallRecord& candidate = example[otherSide(first)];
  return {{inputText(subject), inputText(candidate)}, {outputText(subject), outputText(candidate)}};
}

}  // namespace

ShownComparison showComparison(const ShownPair& pair) {
  const Comparison& from = pair.comparison;
  const SideIndex first = pair.first;
  if (!from.mapped()) return {describe({MissingEvidence::Kind::NoMapping}, from, first, pair.names)};
  const auto call = [&](const std::optional<StoredExample>& example) {
    return example ? std::optional(show(example->decode(), first)) : std::nullopt;
  };
  ShownComparison to{.agreed = from.agreed,
                     .distinctInputs = from.distinctInputs,
                     .distinctOutputs = from.distinctOutputs,
                     .agreement = from.agreement,
                     .searched = from.searched,
                     .witness = call(from.witness),
                     .isWitnessAssumed = from.witness && from.isWitnessAssumed,
                     .likeness = from.likeness,
                     .deeperWitness = call(from.deeperWitness),
                     .fewestAnswers = from.fewestAnswers,
                     .beyondChance = from.beyondChance,
                     .agreeWhen = from.agreeWhen ? conditionText(*from.agreeWhen, first) : "",
                     .proof = from.proof};
  if (from.swap) {
    to.swap = fmt::format("They agree if {} and {} of {} are swapped.", nameOf((*from.swap)[0]),
                          nameOf((*from.swap)[1]), pair.names[otherSide(first)]);
  }
  for (const auto* links : {&from.inputs, &from.outputs})
    to.isMappingObvious &=
        std::ranges::all_of(*links, [&](const Link& link) { return isObvious(pair, link); });
  for (const Link& link : from.inputs) to.inputs.push_back({nameOf(link[first]), nameOf(link[1 - first])});
  for (const Link& link : from.outputs) to.outputs.push_back({nameOf(link[first]), nameOf(link[1 - first])});
  for (const StoredExample& sample : from.samples) to.samples.push_back(*call(sample));
  for (const SideIndex index : kSides) {
    const Side& side = from.sides[index ^ first];
    to.sides[index] = {.shared = side.shared,
                       .own = side.own,
                       .handlesMore = side.handlesMore,
                       .extraInput = call(side.extraInput),
                       .unmatchedInputs = namesOf(side.unmatchedInputs),
                       .unmatchedOutputs = unmatchedOutputsOf(side)};
    for (const Caveat& caveat : side.caveats)
      to.sides[index].caveats.push_back({caveat.kind, *call(caveat.example)});
  }
  return to;
}

std::string whyInconclusive(const ShownPair& pair, const MissingEvidence& missing) {
  std::string reason = describe(missing, pair.comparison, pair.first, pair.names);
  if (missing.kind != MissingEvidence::Kind::UntakenBranch) return reason;
  const std::uint32_t branch = pair.comparison.sides[missing.side ^ pair.first].untakenBranches.at(0);
  return fmt::format("{}, on line {}", reason,
                     pair.program.function(pair.functions[missing.side]).branches.at(branch).line);
}

}  // namespace saber::report
