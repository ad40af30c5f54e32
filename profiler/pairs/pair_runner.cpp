#include "profiler/pairs/pair_runner.h"

#include "core/assign.h"
#include "generation/generator.h"
#include "profiler/execution/callback_slot.h"

namespace saber::profiler::pairs {

using namespace evidence;
using namespace study;

namespace {

bool hasUserCallback(const execution::Harness& harness, const execution::Input& input) {
  for (std::size_t slot = 0; slot < input.items.size(); ++slot) {
    if (execution::passesUserCallback(harness.slots()[slot], input.items[slot])) return true;
  }
  return false;
}

}  // namespace

bool PairRunner::assumesEverything() const {
  return std::ranges::any_of(sides_, [](const PreparedFunction* side) {
    return side->harness.plan().assumption == execution::Assumption::Everything;
  });
}

bool PairRunner::covers(SideIndex side, std::size_t output) const {
  return std::ranges::any_of(mapping_.outputs, [&](const PortPair& link) {
    const auto& covered = sides_[side]->outputs[link[side]].covers;
    return std::ranges::find(covered, output) != covered.end();
  });
}

void PairRunner::use(Mapping mapping) {
  mapping_ = std::move(mapping);
  const auto& [first, second] = sides_;
  agreements_.clear();
  partnerSlots_.assign(first->harness.slots().size(), std::nullopt);
  for (const PortPair& link : mapping_.outputs) {
    agreements_.emplace_back(first->outputs[link[0]], second->outputs[link[1]]);
    partnerSlots_[first->outputs[link[0]].path.slot] = second->outputs[link[1]].path.slot;
  }
  for (const PortPair& link : mapping_.inputs) {
    auto& partner = partnerSlots_[first->inputs[link[0]].path.slot];
    if (!partner) partner = second->inputs[link[1]].path.slot;
  }
  for (const SideIndex side : kSides) {
    exempt_[side].clear();
    for (std::size_t i = 0; i < sides_[side]->outputs.size(); ++i) {
      const bool isExempt = sides_[side]->model.outputs[i].role != OutputRole::Informative;
      if (isExempt && sides_[side]->outputs[i].view == conversion::View::Plain && !covers(side, i))
        exempt_[side].push_back(i);
    }
  }
}

bool PairRunner::carry(SideIndex from, const Run& source, std::span<const PortPair> inputs, Run& target,
                       execution::CallOptions options) {
  const PreparedFunction& giver = *sides_[from];
  PreparedFunction& taker = *sides_[otherSide(from)];
  for (std::uint32_t slot = 0; slot < source.input.items.size(); ++slot) {
    const auto carries = [&](const PortPair& link) { return giver.inputs[link[from]].path.slot == slot; };
    const bool isNull = source.input.items[slot].isNothing() && giver.harness.slots()[slot].isNullable;
    if (isNull && std::ranges::none_of(inputs, carries)) return false;
  }
  values_.assign(taker.inputs.size(), nullptr);
  for (const PortPair& link : inputs) values_[link[otherSide(from)]] = &giver.input(link[from], source);
  return taker.runOn(values_, taker.primary(), target, options);
}

bool PairRunner::outputAgrees(std::size_t link, Likeness likeness) const {
  const Value& first = runs_[0].outputs[mapping_.outputs[link][0]];
  const Value& second = runs_[1].outputs[mapping_.outputs[link][1]];
  if (first.kind == ValueKind::Place && second.kind == ValueKind::Place &&
      partnerSlots_[first.tag].value_or(second.tag) != second.tag) {
    return false;
  }
  return agreements_[link](first, second, runs_[0].input, likeness);
}

PairResult PairRunner::compareOutputs(Likeness likeness) const {
  const execution::Call& first = runs_[0].call;
  const execution::Call& second = runs_[1].call;
  if (first.assumed.unknownEffects != second.assumed.unknownEffects) {
    // A callee that was skipped runs for real on other inputs.
    return {first.assumed.skippedCallee || second.assumed.skippedCallee ? PairOutcome::NoEvidence
                                                                        : PairOutcome::UnknownEffects};
  }
  if (!first.returned() || !second.returned()) {
    return {first.ending == second.ending && first.detail == second.detail ? PairOutcome::Agreed
                                                                           : PairOutcome::Differed};
  }
  for (std::size_t link = 0; link < agreements_.size(); ++link) {
    if (outputAgrees(link, likeness)) continue;
    // A hash and a value may stand for the same data.
    const Value& one = runs_[0].outputs[mapping_.outputs[link][0]];
    const Value& other = runs_[1].outputs[mapping_.outputs[link][1]];
    const bool isHashAndValue = (one.kind == ValueKind::Digest) != (other.kind == ValueKind::Digest) &&
                                !one.isNothing() && !other.isNothing();
    return {isHashAndValue ? PairOutcome::NoEvidence : PairOutcome::Differed};
  }
  for (const SideIndex side : kSides) {
    for (const std::size_t output : exempt_[side]) {
      if (!sides_[side]->keepsRole(output, runs_[side]))
        return {PairOutcome::UnmappedOutputVaried, side, output};
    }
  }
  return {PairOutcome::Agreed};
}

PairResult PairRunner::judgeLoneCompletion(SideIndex completes) const {
  // Clones of similar speed run out of fuel at slightly different input sizes, which says nothing about their
  // domains.
  constexpr std::int64_t kFarSlower = 50;
  const execution::Call& failed = runs_[otherSide(completes)].call;
  if (failed.assumed.skippedCallee || runs_[completes].call.assumed.skippedCallee) return {};
  // A recursive or quadratic function is expected to reach saber's limits on a long input.
  if (failed.ending == guards::Ending::OutOfFuel && hadLongInput()) return {};
  if (failed.faulted()) return {PairOutcome::OneFaults, otherSide(completes)};
  const bool isOnlySlow =
      failed.ending == guards::Ending::OutOfFuel && runs_[completes].call.work * kFarSlower > failed.work;
  const bool lacksSpace =
      failed.ending == guards::Ending::OutOfMemory || failed.trouble == execution::Call::Trouble::Unreadable;
  return {isOnlySlow || lacksSpace ? PairOutcome::NoEvidence : PairOutcome::OneHandles, completes};
}

PairResult PairRunner::runBoth(SideIndex from, const execution::Input& input, Likeness likeness,
                               execution::CallOptions options) {
  Run& source = runs_[from];
  Run& target = runs_[otherSide(from)];
  target.call.branches.clear();
  target.call.work = 0;
  assign(source.input, input);
  sides_[from]->run(source, options);
  if (source.call.trouble == execution::Call::Trouble::NotBuilt) return {};
  const bool isCarried = carry(from, source, mapping_.inputs, target, options);
  if (isCarried && source.call.completed() && target.call.completed()) return compareOutputs(likeness);
  // The user's callback may be the one that failed, or the other function may take another signature. Neither
  // says anything about the two functions.
  if (hasUserCallback(sides_[from]->harness, input)) {
    for (Run& run : runs_) run.call.branches.clear();
    return {};
  }
  if (!isCarried) return {source.call.completed() ? PairOutcome::OneHandles : PairOutcome::NoEvidence, from};
  if (source.call.completed() || target.call.completed())
    return judgeLoneCompletion(source.call.completed() ? from : otherSide(from));
  return {};
}

Hash PairRunner::hashOfAnswer() const {
  if (!runs_[0].call.returned()) return runs_[0].call.hash();
  Hash hash = 0;
  for (const PortPair& link : mapping_.outputs) hash = hashValue(runs_[0].outputs[link[0]], hash);
  return hash;
}

bool PairRunner::wasAssumed(SideIndex from) const {
  const execution::Call::Assumed& other = runs_[otherSide(from)].call.assumed;
  return sides_[from]->originOf(runs_[from]) == InputOrigin::Assumed || other.isExtended;
}

bool PairRunner::hadLongInput() const {
  return std::ranges::any_of(kSides, [&](SideIndex side) {
    return weight(runs_[side].input) >=
           weight(sides_[side]->harness.simplestInput()) + generation::kMaxLength;
  });
}

bool PairRunner::repeats(SideIndex from, const execution::Input& input, PairOutcome outcome,
                         Likeness likeness) {
  if (runBoth(from, input, likeness, {.variant = 1}).outcome != outcome) return false;
  const std::array hashes = {runs_[0].call.hash(), runs_[1].call.hash()};
  return runBoth(from, input, likeness).outcome == outcome &&
         hashes == std::array{runs_[0].call.hash(), runs_[1].call.hash()};
}

}  // namespace saber::profiler::pairs
