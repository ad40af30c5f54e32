#include "profiler/pairs/pair_runner.h"

#include "core/assign.h"
#include "generation/generator.h"
#include "profiler/execution/callback_slot.h"
#include "profiler/pairs/revision_mapping.h"
#include "profiler/pairs/throws.h"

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

PairRunner::PairRunner(PreparedFunction& first, PreparedFunction& second)
    : sides_{&first, &second}, bases_{first.primaryOfFirstCall(), second.primaryOfFirstCall()} {}

bool PairRunner::assumesEverything() const {
  return std::ranges::any_of(sides_, [](const PreparedFunction* side) {
    return side->harness.plan().assumption == execution::Assumption::Everything;
  });
}

bool PairRunner::covers(const Mapping& mapping, SideIndex side, std::size_t output) const {
  return std::ranges::any_of(mapping.outputs, [&](const PortPair& link) {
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
      if (isExempt && sides_[side]->outputs[i].view == conversion::View::Plain && !covers(side, i) &&
          !sides_[side]->isStatic(sides_[side]->outputs[i]))
        exempt_[side].push_back(i);
    }
    unmappedStatics_[side].clear();
    for (std::size_t i = 0; i < sides_[side]->inputs.size(); ++i) {
      const conversion::InputPort& port = sides_[side]->inputs[i];
      if (sides_[side]->isStatic(port) && !pairWith(mapping_.inputs, side, i))
        unmappedStatics_[side].push_back(port.path.slot);
    }
  }
  loosestMatch_ = Match::Cancelled;
  if (std::ranges::any_of(agreements_, &OutputAgreement::hasReals) && mostResultsCancel())
    loosestMatch_ = Match::Rounded;
}

// Terms cancel only on a few inputs. If that had to explain most results, they simply differ.
bool PairRunner::mostResultsCancel() {
  std::size_t cancelled = 0;
  std::size_t others = 0;
  for (const SideIndex side : kSides) {
    const CallModel& model = sides_[side]->model;
    for (const execution::Input& test : std::span(model.testInputs).first(model.plainTestInputs)) {
      if (runBoth(side, test).outcome != PairOutcome::Agreed || !runs_[0].call.returned()) continue;
      bool cancels = false;
      for (std::size_t link = 0; link < agreements_.size(); ++link)
        cancels |= matchOf(link, Likeness::None) == Match::Cancelled;
      ++(cancels ? cancelled : others);
    }
  }
  return cancelled > others;
}

bool PairRunner::carry(SideIndex from, const Run& source, std::span<const PortPair> inputs, Run& target,
                       execution::CallOptions options) {
  const PreparedFunction& giver = *sides_[from];
  PreparedFunction& taker = *sides_[otherSide(from)];
  values_.assign(taker.inputs.size(), nullptr);
  for (std::uint32_t slot = 0; slot < source.input.items.size(); ++slot) {
    const auto carries = [&](const PortPair& link) { return giver.inputs[link[from]].path.slot == slot; };
    const bool isNull = source.input.items[slot].isNothing() && giver.harness.slots()[slot].isNullable;
    if (isNull && std::ranges::none_of(inputs, carries)) return false;
  }
  for (const PortPair& link : inputs) {
    const conversion::Path& path = giver.inputs[link[from]].path;
    const bool isInNull = !path.members.empty() && source.input.items[path.slot].isNothing();
    values_[link[otherSide(from)]] =
        isInNull ? &conversion::InputPorts::kNullSlot : &giver.input(link[from], source);
  }
  return taker.runOn(values_, bases_[otherSide(from)], target, options);
}

bool PairRunner::outputAgrees(std::size_t link, Likeness likeness) const {
  return matchOf(link, likeness) <= loosestMatch_;
}

Match PairRunner::matchOf(std::size_t link, Likeness likeness) const {
  const Value& first = runs_[0].outputs[mapping_.outputs[link][0]];
  const Value& second = runs_[1].outputs[mapping_.outputs[link][1]];
  if (first.kind == ValueKind::Place && second.kind == ValueKind::Place &&
      partnerSlots_[first.tag].value_or(second.tag) != second.tag) {
    return Match::None;
  }
  return agreements_[link].match(first, second, runs_[0].input, likeness);
}

PairResult PairRunner::compareOutputs(Likeness likeness) const {
  const execution::Call& first = runs_[0].call;
  const execution::Call& second = runs_[1].call;
  if (first.assumed.unknownEffects != second.assumed.unknownEffects) {
    // A callee that was skipped runs for real on other inputs.
    if (first.assumed.skippedCallee || second.assumed.skippedCallee) return {};
    // A caller's own callbacks can tell two revisions apart. What other outside functions do is not known.
    const bool canDiffer = comparesRevisions() && first.assumed.namedCalls == second.assumed.namedCalls &&
                           first.returned() && second.returned();
    for (std::size_t link = 0; canDiffer && link < agreements_.size(); ++link) {
      if (!outputAgrees(link)) return {PairOutcome::Differed};
    }
    return {PairOutcome::UnknownEffects};
  }
  if (!first.returned() || !second.returned()) {
    const bool throwAlike = first.ending == second.ending && first.detail == second.detail &&
                            differencesAfterThrow(*this, 0).empty();
    return throwAlike ? compareSideEffects(Match::Exact) : PairResult{PairOutcome::Differed};
  }
  Match loosest = Match::Exact;
  for (std::size_t link = 0; link < agreements_.size(); ++link) {
    loosest = std::max(loosest, matchOf(link, likeness));
    if (loosest <= loosestMatch_) continue;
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
  return compareSideEffects(loosest);
}

PairResult PairRunner::compareSideEffects(Match match) const {
  const execution::Call& first = runs_[0].call;
  const execution::Call& second = runs_[1].call;
  if ((first.errorNumber != second.errorNumber && comparesErrno()) ||
      (first.streams && second.streams && first.streams != second.streams) ||
      (first.streamFormat && second.streamFormat && first.streamFormat != second.streamFormat))
    return {PairOutcome::Differed};
  const auto with = [](CaveatKind caveat, bool isOfSecond) {
    return PairResult{PairOutcome::Agreed, isOfSecond ? 1U : 0U, 0, caveat};
  };
  if (first.ownership.differsFrom(second.ownership)) {
    const auto rank = [](const execution::Call::Ownership& of) {
      return std::tuple(of.leakedBytes, of.freesArgument, of.result);
    };
    return with(CaveatKind::Ownership, rank(second.ownership) > rank(first.ownership));
  }
  if (first.messages != second.messages) return with(CaveatKind::Message, first.messages.empty());
  if (match == Match::Exact) return {PairOutcome::Agreed};
  return with(match == Match::UpToTerminator ? CaveatKind::UnusedBytes : CaveatKind::Rounding, false);
}

bool PairRunner::comparesErrno() const {
  const auto usesErrno = [](const PreparedFunction* side) {
    const Program& program = side->harness.context().program;
    return std::ranges::any_of(program.reach(side->harness.id()).functions, [&](FunctionId id) {
      return std::ranges::any_of(program.function(id).references, [](const std::string& symbol) {
        return symbol.ends_with("__errno_location");
      });
    });
  };
  if (!comparesErrno_) comparesErrno_ = std::ranges::any_of(sides_, usesErrno);
  return *comparesErrno_;
}

PairResult PairRunner::judgeFailures() const {
  const execution::Call& first = runs_[0].call;
  const execution::Call& second = runs_[1].call;
  for (const SideIndex side : kSides) {
    // If both return, a caller may see a difference that saber cannot.
    const bool otherReturned = runs_[otherSide(side)].call.trouble >= execution::Call::Trouble::TooLarge;
    if (runs_[side].call.trouble == execution::Call::Trouble::Unreadable && otherReturned && !hadLongInput())
      return {PairOutcome::OneUnreadable, side};
  }
  const bool failAlike = first.trouble == execution::Call::Trouble::None && second.trouble == first.trouble &&
                         first.cause == second.cause && first.ending <= guards::Ending::Overflowed &&
                         first.assumed.unknownEffects == second.assumed.unknownEffects;
  if (!failAlike) return {};
  return {first.cause == Cause::ExitsWithStatus && first.detail != second.detail ? PairOutcome::Differed
                                                                                 : PairOutcome::FailedAlike};
}

PairResult PairRunner::judgeLoneCompletion(SideIndex completes) const {
  // Clones of similar speed run out of fuel at slightly different input sizes, which says nothing about their
  // domains.
  constexpr std::int64_t kFarSlower = 50;
  const execution::Call& failed = runs_[otherSide(completes)].call;
  if (failed.assumed.skippedCallee || runs_[completes].call.assumed.skippedCallee) return {};
  // A recursive or quadratic function is expected to reach saber's limits on a long input.
  if (failed.ending == guards::Ending::OutOfFuel && hadLongInput()) return {};
  if (failed.trouble != execution::Call::Trouble::None)
    return failed.trouble != execution::Call::Trouble::NotBuilt && !hadLongInput()
               ? PairResult{PairOutcome::OneUnreadable, otherSide(completes)}
               : PairResult{};
  const auto fails = [&](CaveatKind caveat) {
    return PairResult{PairOutcome::OneFaults, otherSide(completes), 0, caveat};
  };
  switch (failed.ending) {
    case guards::Ending::Overflowed:
      return fails(CaveatKind::Overflow);
    case guards::Ending::OutOfFuel:
      return runs_[completes].call.work * kFarSlower > failed.work ? PairResult{} : fails(CaveatKind::Hang);
    case guards::Ending::OutOfMemory:
      // A buffer that was large enough for one revision is all that its callers can be expected to pass.
      return comparesRevisions() && failed.cause == Cause::WritesTooMuch && !hadLongInput()
                 ? fails(CaveatKind::Fault)
                 : PairResult{};
    case guards::Ending::Forbidden:
    case guards::Ending::Unresolved:
      return {PairOutcome::OneHandles, completes};
    default:
      return fails(CaveatKind::Fault);
  }
}

void PairRunner::resetUnmappedStatics(SideIndex side, execution::Input& input) const {
  for (const std::size_t slot : unmappedStatics_[side]) input.items[slot] = bases_[side].items[slot];
}

bool PairRunner::lacksOnlyObject(SideIndex from) {
  const PreparedFunction& taker = *sides_[otherSide(from)];
  bool hasObject = false;
  for (std::size_t port = 0; port < values_.size(); ++port) {
    const bool isMade = values_[port] && (values_[port]->kind == ValueKind::Calls ||
                                          values_[port]->kind == ValueKind::Snapshot);
    if (isMade || taker.inputs[port].kind >= conversion::PortKind::Object)
      hasObject |= std::exchange(values_[port], nullptr) != nullptr;
  }
  execution::Input unused;
  return hasObject && taker.inputs.assemble(values_, bases_[otherSide(from)], unused);
}

PairResult PairRunner::runBoth(SideIndex from, const execution::Input& input, Likeness likeness,
                               execution::CallOptions options) {
  if (std::exchange(isUnusual_, false)) circumstances_ = {};
  return runInCircumstances(from, input, likeness, options);
}

PairResult PairRunner::runInCircumstances(SideIndex from, const execution::Input& input, Likeness likeness,
                                          execution::CallOptions options) {
  Run& source = runs_[from];
  Run& target = runs_[otherSide(from)];
  target.call.branches.clear();
  target.call.work = 0;
  assign(source.input, input);
  resetUnmappedStatics(from, source.input);
  options.circumstances = &circumstances_[from];
  sides_[from]->run(source, options);
  wasRun_[from] = true;
  wasRun_[otherSide(from)] = false;
  if (source.call.trouble == execution::Call::Trouble::NotBuilt) return {};
  options.circumstances = &circumstances_[otherSide(from)];
  const bool isCarried = wasRun_[otherSide(from)] = carry(from, source, mapping_.inputs, target, options);
  const bool isRejected =
      accepts_ &&
      !(wasRun_[0] && runs_[0].call.trouble == execution::Call::Trouble::None && accepts_(runs_[0]));
  if (isRejected || (isCarried && comparesRevisions() && beganWithDifferentObjects(*this))) {
    for (Run& run : runs_) run.call.branches.clear();
    return {};
  }
  if (isCarried && source.call.completed() && target.call.completed()) return compareOutputs(likeness);
  // The user's callback may be the one that failed, or the other function may take another signature. Neither
  // says anything about the two functions.
  if (hasUserCallback(sides_[from]->harness, input)) {
    for (Run& run : runs_) run.call.branches.clear();
    return {};
  }
  if (!isCarried)
    return source.call.completed() && !lacksOnlyObject(from) ? PairResult{PairOutcome::OneHandles, from}
                                                             : PairResult{};
  if (!source.call.completed() && !target.call.completed()) return judgeFailures();
  return judgeLoneCompletion(source.call.completed() ? from : otherSide(from));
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

bool PairRunner::repeats(const SidedInput& input, const PairResult& result, Likeness likeness) {
  if (runBoth(input, likeness, {.variant = 1}) != result) return false;
  const std::array hashes = {runs_[0].call.hash(), runs_[1].call.hash()};
  return runBoth(input, likeness) == result &&
         hashes == std::array{runs_[0].call.hash(), runs_[1].call.hash()};
}

}  // namespace saber::profiler::pairs
