// The part of PairRunner that runs both functions in unusual circumstances.
#include "profiler/pairs/pair_runner.h"

namespace saber::profiler::pairs {

using namespace evidence;

bool PairRunner::canCallRepeatedly() const {
  bool keepsState = false;
  for (const SideIndex side : kSides) {
    const study::PreparedFunction& function = *sides_[side];
    const auto setsStatic = [&](const PortPair& link) {
      return function.isStatic(function.inputs[link[side]]);
    };
    if (function.harness.assumes() || std::ranges::any_of(mapping_.inputs, setsStatic)) return false;
    const Program& program = function.harness.context().program;
    keepsState |= std::ranges::any_of(program.reach(function.harness.id()).globals, [&](GlobalId id) {
      // A constant of a function may be initialised from the arguments of its first call.
      return !program.global(id).isConstant || program.global(id).scope == GlobalScope::Function;
    });
  }
  return keepsState;
}

bool PairRunner::setCircumstances(const SidedInput& input) {
  const SideIndex from = input.side;
  std::array<Circumstances, 2> both = {input.circumstances, input.circumstances};
  for (std::size_t i = 0; i < input.circumstances.earlierInputs.size(); ++i) {
    if (runBoth(from, input.circumstances.earlierInputs[i]).outcome != PairOutcome::Agreed) return false;
    for (const SideIndex side : kSides) both[side].earlierInputs[i] = runs_[side].input;
  }
  if (auto& aliased = both[otherSide(from)].aliased) {
    for (std::uint32_t& slot : *aliased) {
      const auto partner =
          from == 0
              ? partnerSlots_[slot]
              : std::optional<std::uint32_t>(std::ranges::find(partnerSlots_, slot) - partnerSlots_.begin());
      slot = partner.value_or(execution::kMaxSlots);
    }
    const execution::Harness& other = sides_[otherSide(from)]->harness;
    if (std::ranges::count(other.aliasableSlots(), *aliased) == 0) {
      // It gets a copy of what the first function gets by reference.
      if ((*aliased)[0] >= other.slots().size() || other.slots()[(*aliased)[0]].isOutput ||
          !other.slots()[(*aliased)[0]].input->as<NumberShape>())
        return false;
      aliased.reset();
    }
  }
  circumstances_ = std::move(both);
  return isUnusual_ = true;
}

// Most functions do not promise to work with shared arguments or without memory, so neither gives a witness.
PairResult PairRunner::judgeUnusualCall(PairResult result) const {
  const Circumstances& circumstances = circumstances_[circumstances_[0].aliased ? 0 : 1];
  const bool differs =
      result.outcome == PairOutcome::Differed || result.outcome == PairOutcome::UnmappedOutputVaried;
  if (circumstances.aliased) {
    if (result.outcome != PairOutcome::Differed && result.outcome != PairOutcome::OneFaults) return {};
    return {PairOutcome::NoEvidence, result.side, 0, CaveatKind::Aliasing};
  }
  if (circumstances.lacksCapacity && result.outcome == PairOutcome::Agreed) return {PairOutcome::FailedAlike};
  if (circumstances.failingAllocation == 0) return result;
  const bool bothFailed = runs_[0].call.failedAllocation && runs_[1].call.failedAllocation;
  if (bothFailed && result.caveat == CaveatKind::Fault)
    return {PairOutcome::OneFaults, result.side, 0, CaveatKind::Allocation};
  if (bothFailed && result.outcome == PairOutcome::Agreed && result.caveat == CaveatKind::Ownership)
    return result;
  // Two revisions should handle the same failure alike, and many edits are about just that.
  if (bothFailed && comparesRevisions()) return result;
  // If only one function allocates, the branches in which it reports the failure have nothing to agree with.
  const bool isExplained = bothFailed ? !differs : runs_[0].call.completed() && runs_[1].call.completed();
  return {isExplained ? PairOutcome::FailedAlike : PairOutcome::NoEvidence};
}

PairResult PairRunner::runBoth(const SidedInput& input, Likeness likeness, execution::CallOptions options) {
  if (input.circumstances == Circumstances{}) return runBoth(input.side, input.input, likeness, options);
  if (!setCircumstances(input)) return {};
  return judgeUnusualCall(runInCircumstances(input.side, input.input, likeness, options));
}

}  // namespace saber::profiler::pairs
