#include "profiler/pairs/refutation.h"

#include "core/print.h"
#include "evidence/sufficiency.h"
#include "profiler/pairs/answers.h"
#include "profiler/pairs/examples.h"
#include "profiler/pairs/hard_inputs.h"
#include "profiler/pairs/unusual_calls.h"
#include "profiler/study/exploration.h"
#include "profiler/study/state_search.h"

namespace saber::profiler::pairs {
namespace {

using namespace evidence;
using namespace study;
using execution::Input;

// These lengths are in units of Call::work.

// The length of a short search, counted from the last new branch of one of the two functions themselves.
constexpr std::int64_t kShortSearch = 600'000;
// The whole length of the search if the two cannot be equivalent.
constexpr std::int64_t kSearchForWitness = 300'000;
// The same for a long search, once agreeing calls cover every branch.
constexpr std::int64_t kPatience = 6'000'000;
constexpr std::int64_t kPatienceWhileUncovered = 15'000'000;
constexpr std::int64_t kMostWork = 60'000'000;
constexpr std::int64_t kLeastAttempts = 1500;  // slow functions get this many anyway, within kMostWork

constexpr std::int64_t kThoroughness = 4;
// Most functions of a real project run on assumed memory, so their searches are shorter: the long one by this
// factor, and the short one by its square.
constexpr std::int64_t kAssumedDivisor = 3;

constexpr std::uint32_t kCallsPerSample = 8;

constexpr std::size_t kMostCounted = 1024;
constexpr std::size_t kTestsSwept = 2;
constexpr std::size_t kFirstKept = 4;

const Program& programOf(const PairRunner& runner) {
  return runner[0].harness.context().program;
}

bool isComparable(const PairResult& result) {
  if (result.outcome == PairOutcome::OneFaults) return result.caveat == CaveatKind::Fault;
  return result.outcome != PairOutcome::OneHandles && result.outcome != PairOutcome::NoEvidence &&
         result.outcome != PairOutcome::FailedAlike && result.outcome != PairOutcome::OneUnreadable;
}

bool readsInputs(const PairRunner& runner) {
  const auto isRead = [&](SideIndex side, std::size_t port) {
    const execution::Harness& harness = runner[side].harness;
    const execution::Slot& slot = harness.slots()[runner[side].inputs[port].path.slot];
    return slot.role != SlotRole::Argument ||
           harness.function().parameters[slot.argument - harness.function().takesObject()].isUsed;
  };
  return std::ranges::any_of(runner.mapping().inputs,
                             [&](const PortPair& link) { return isRead(0, link[0]) || isRead(1, link[1]); });
}

// Two copies of the same code lie at different addresses. On assumed state, code that hashes the address of a
// string then reads other cells, and that is no difference between the two.
bool differOnlyInAddresses(const PairRunner& runner, SideIndex from) {
  const Program& program = programOf(runner);
  const auto isStraight = [](const PortPair& link) { return link[0] == link[1]; };
  return runner.wasAssumed(from) && std::ranges::all_of(runner.mapping().inputs, isStraight) &&
         program.reachSameCode(runner[0].harness.id(), runner[1].harness.id());
}

// Such a constant may choose a branch of a callee, as the flag that two commands pass to one helper does.
bool differInConstants(const PairRunner& runner) {
  const Function& first = runner[0].harness.function();
  const Function& second = runner[1].harness.function();
  return first.references == second.references && first.branches.size() == second.branches.size() &&
         first.layoutFreeHash != second.layoutFreeHash &&
         (first.constants.integers != second.constants.integers ||
          first.constants.reals != second.constants.reals);
}

Constants constantsOfBoth(const PairRunner& runner) {
  Constants both = execution::constantsOf(programOf(runner), runner[0].harness.id());
  const Constants more = execution::constantsOf(programOf(runner), runner[1].harness.id());
  both.integers.insert(both.integers.end(), more.integers.begin(), more.integers.end());
  both.reals.insert(both.reals.end(), more.reals.begin(), more.reals.end());
  both.strings.insert(both.strings.end(), more.strings.begin(), more.strings.end());
  return both;
}

}  // namespace

// The search that mutates the inputs of one of the two functions.
class Refutation::SideSearch final : public SearchTarget {
public:
  SideSearch(Refutation& owner, SideIndex side, generation::Generator& generator)
      : search(owner.runner_[side].harness.shape(), generator, *this), owner_(owner), side_(side) {
    execution::Harness& harness = owner.runner_[side].harness;
    if (harness.assumes() && owner.runner_.comparesRevisions())
      stateSearch_.emplace(harness, search, *this, owner.runner_.run(side).call, generator.random());
  }

  Novelty attempt(Input& input) override {
    owner_.runner_[side_].harness.tieLengths(input);
    const Novelty novelty = isOver() ? Novelty::None : owner_.attempt(side_, input);
    if (novelty != Novelty::None && owner_.runner_[side_].harness.assumes())
      input = owner_.runner_.run(side_).input;
    return novelty;
  }
  void observe(const Input& input, OperandLog& log) override {
    if (stateSearch_) {
      const std::int64_t observed = stateSearch_->flipDecisions(input, log);
      owner_.work_ += 4 * observed;
      return;
    }
    owner_.runner_.runBoth(side_, input, owner_.likeness_, {&log});
    owner_.work_ += 4 * (owner_.runner_.run(0).call.work + owner_.runner_.run(1).call.work);
  }
  bool isOver() const override { return owner_.isOver(); }

  Search search;

private:
  Refutation& owner_;
  SideIndex side_;
  std::optional<StateSearch> stateSearch_;
};

Refutation::Refutation(PairRunner& runner, std::uint64_t seed, Likeness likeness, Effort effort,
                       const std::array<std::vector<Goal>, 2>& goals)
    : runner_(runner),
      seed_(seed),
      likeness_(likeness),
      effort_(effort),
      differInConstants_(differInConstants(runner)),
      reached_{Features(programOf(runner)), Features(programOf(runner))},
      alone_(reached_),
      together_(reached_),
      withNull_(reached_),
      explained_(reached_),
      aim_(runner, goals) {}

bool Refutation::isCovered(SideIndex side) const {
  const Coverage coverage =
      coverageThroughCallees(programOf(runner_), runner_[side].harness.id(), together_[side]);
  return coverage.covered == coverage.total;
}

// A study stops early. A function that may be called the same as another deserves a longer one.
void Refutation::exploreFurther(SideIndex side, Search& search) {
  if (isCovered(side) || runner_.comparesRevisions() || effort_ == Effort::UnderCondition) return;
  Exploration exploration(runner_[side].harness, mix(seed_, 1));
  exploration.run(runner_[side].model.testInputs, Exploration::Target::AllBranches);
  for (const Input& test : exploration.testInputs()) search.seed(test);
}

void Refutation::extendDeadline() {
  const std::int64_t divisor = runner_.assumesEverything() ? kAssumedDivisor : 1;
  const std::int64_t patience =
      (isCovered(0) && isCovered(1) ? kPatience : kPatienceWhileUncovered) / divisor;
  const std::int64_t perAttempt = runner_.run(0).call.work + runner_.run(1).call.work;
  deadline_ =
      std::min(kMostWork / divisor, work_ + std::clamp(kLeastAttempts * perAttempt, patience, 2 * patience));
  // A pair that may be called the same gets the same search in every command.
  if (effort_ == Effort::Thorough && (runner_.comparesRevisions() || !mightBeSame()))
    deadline_ *= kThoroughness;
}

void Refutation::extendShortSearch() {
  const std::int64_t divisor = runner_.assumesEverything() ? kAssumedDivisor * kAssumedDivisor : 1;
  shortSearchEnd_ = effort_ == Effort::Tests   ? 0
                    : effort_ == Effort::Short ? kSearchForWitness / divisor
                                               : work_ + kShortSearch / divisor;
}

// Only a pair that might be called the same is worth a long search.
bool Refutation::needsLongSearch() const {
  if (effort_ != Effort::Usual) return effort_ > Effort::Usual;
  return mightBeSame();
}

bool Refutation::mightBeSame() const {
  Comparison soFar;
  report(soFar);
  return !missingCoverage(soFar);
}

void Refutation::noteAgreement(const Input& input) {
  ++agreed_;
  if (agreed_ % kCallsPerSample == 0) {
    for (const SideIndex side : kSides) {
      for (const execution::BranchHits taken : runner_.run(side).call.branches)
        agreeingCalls_[side][taken.branch] += kCallsPerSample;
    }
  }
  if (!tally_.isAmple())
    tally_.addAgreeing(answerOf(runner_, 0, Lengths::AreAnswers), [&] { return hashValue(input); });
  const bool addsOwnBranch = std::ranges::any_of(kSides, [&](SideIndex side) {
    return takesNewOwnBranch(runner_[side].harness, runner_.run(side).call, together_[side]);
  });
  if (addsOwnBranch || agreed_ == 1) extendShortSearch();
  const Novelty first = together_[0].add(runner_.run(0).call.branches);
  const Novelty second = together_[1].add(runner_.run(1).call.branches);
  if (first == Novelty::Branch || second == Novelty::Branch || agreed_ == 1) extendDeadline();
  if (inputs_.size() < kMostCounted) inputs_.insert(hashValue(input));
  if (outputs_.size() < kMostCounted) outputs_.insert(runner_.hashOfAnswer());
}

Novelty Refutation::attempt(SideIndex from, const Input& input) {
  const PairResult result = runner_.runBoth(from, input, likeness_);
  Novelty novelty = Novelty::None;
  for (const SideIndex side : kSides) {
    const execution::Call& call = runner_.run(side).call;
    work_ += call.work;
    const bool isLoneNull =
        result.outcome == PairOutcome::OneHandles && side == from && runner_[from].hasNull(input);
    if (call.completed()) (isLoneNull ? withNull_ : alone_)[side].add(call.branches);
    // Inputs that only one function can take lead away from where the two can be compared, so they are not
    // kept.
    if (isComparable(result)) novelty = std::max(novelty, reached_[side].add(call.branches));
  }
  if (result.outcome == PairOutcome::Agreed) {
    const std::size_t answers = outputs_.size();
    noteAgreement(input);
    // The first inputs and the first different answers are kept too, for code without branches.
    if (novelty == Novelty::None &&
        (agreed_ <= kFirstKept || (outputs_.size() > answers && answers < 2 * kFirstKept)))
      novelty = Novelty::Branch;
  }
  if (isComparable(result) && aim_.favoursLastInput(novelty == Novelty::Branch)) novelty = Novelty::Goal;
  if (result.outcome != PairOutcome::Agreed || result.caveat) noteFinding(result, from, input);
  return novelty;
}

void Refutation::attemptUnusual(const SidedInput& input) {
  const PairResult result = runner_.runBoth(input, likeness_);
  if (result.outcome == PairOutcome::Agreed) noteExplained();
  for (const SideIndex side : kSides) {
    // No ordinary call takes the branches that handle a failed allocation.
    const bool isCompared = result.outcome != PairOutcome::NoEvidence && runner_.run(side).call.completed();
    if (isCompared && input.circumstances.failingAllocation != 0)
      together_[side].add(runner_.run(side).call.branches);
  }
  noteFinding(result, input.side, input.input);
}

void Refutation::noteExplained() {
  for (const SideIndex side : kSides) explained_[side].add(runner_.run(side).call.branches);
}

void Refutation::noteFinding(const PairResult& result, SideIndex from, const Input& input) {
  if ((result.outcome == PairOutcome::Differed || result.caveat) && differOnlyInAddresses(runner_, from))
    return;
  const auto found = [&] {
    return Difference{result, {from, input, runner_.circumstances(from)}, runner_.wasAssumed(from)};
  };
  if (aim_.missedEdit()) return;
  switch (result.outcome) {
    case PairOutcome::OneHandles:
      handlesMore_[result.side] = true;
      if (!extraInputs_[result.side]) extraInputs_[result.side] = found();
      [[fallthrough]];
    case PairOutcome::OneFaults:
      if (!runner_.comparesRevisions()) noteExplained();
      break;
    case PairOutcome::FailedAlike:
      // Two calls that end in a bad access may have done different things before it, or have been about to.
      if (runner_.run(0).call.ending != guards::Ending::BadAccess) noteExplained();
      break;
    case PairOutcome::Differed:
    case PairOutcome::UnmappedOutputVaried:
      if (Difference difference = found(); runner_.repeats(difference.input, result, likeness_)) {
        difference_ = std::move(difference);
      } else {
        unstable_ = true;
      }
      return;
    case PairOutcome::OneUnreadable:
      wasUnreadable_[result.side] = true;
      return;
    case PairOutcome::UnknownEffects:
      outsideCallsDiffer_ = true;
      return;
    case PairOutcome::Agreed:
    case PairOutcome::NoEvidence:
      break;
  }
  const auto isKnown = [&](const Difference& known) {
    return known.result.caveat == result.caveat &&
           (known.result.side == result.side || !isFailure(*result.caveat));
  };
  if (!result.caveat || std::ranges::any_of(caveats_, isKnown)) return;
  Difference caveat = found();
  if (!runner_.repeats(caveat.input, result, likeness_)) return;
  caveats_.push_back(std::move(caveat));
  if (*result.caveat <= CaveatKind::Hang) handlesMore_[otherSide(result.side)] = true;
}

std::optional<Difference> Refutation::run(std::span<const SidedInput> seedInputs) {
  generation::Generator generator(seed_, constantsOfBoth(runner_));
  std::array<SideSearch, 2> sides = {SideSearch(*this, 0, generator), SideSearch(*this, 1, generator)};
  deadline_ = kMostWork;
  for (const SidedInput& seed : seedInputs) sides.at(seed.side).search.seed(seed.input);
  for (const SideIndex side : kSides) {
    for (const Input& test : runner_[side].model.testInputs) sides[side].search.seed(test);
  }
  if (!difference_ && runner_[0].harness.canOverlap() && runner_[1].harness.canOverlap()) runOverlapping();
  const auto attemptAndGoOn = [&](const SidedInput& input) {
    attemptUnusual(input);
    return !difference_;
  };
  // For an edit, an ordinary input is the better witness, so there this comes after the search.
  if (!difference_ && likeness_ == Likeness::None && effort_ > Effort::Short && !runner_.comparesRevisions())
    tryWithoutMemory(runner_, generator, attemptAndGoOn);
  extendDeadline();
  extendShortSearch();
  bool isLong = false;
  for (std::size_t round = 0; !isOver(); ++round) {
    if (work_ >= shortSearchEnd_) {
      if (!needsLongSearch()) return std::nullopt;
      for (const SideIndex side : kSides) {
        if (!isLong) exploreFurther(side, sides[side].search);
      }
      isLong = true;
      shortSearchEnd_ = deadline_;
    }
    if (outsideCallsDiffer_ && effort_ != Effort::Thorough) return std::nullopt;
    // The operands of the tests come first: they find a magic number in a few calls.
    constexpr std::size_t kStepsBetweenSweeps = 16;
    const std::size_t sweep = round / kStepsBetweenSweeps;
    for (const SideIndex side : kSides) {
      const auto& tests = runner_[side].model.testInputs;
      if (round % kStepsBetweenSweeps == 4 && sweep < std::min(kTestsSwept, tests.size()))
        sides[side].search.sweep(tests[sweep]);
      sides[side].search.step();
    }
  }
  if (!difference_ && likeness_ == Likeness::None && needsLongSearch()) {
    tryUnusualCalls(runner_, generator, attemptAndGoOn);
    if (!difference_ && runner_.comparesRevisions()) tryWithoutMemory(runner_, generator, attemptAndGoOn);
    if (!difference_) {
      tryHardInputs(runner_, generator, [&](SideIndex from, const Input& input) {
        attempt(from, input);
        return !difference_;
      });
    }
  }
  searched_ = !difference_;
  if (difference_ && difference_->isAssumed && difference_->result.outcome == PairOutcome::Differed)
    preferRealDifference(generator);
  return difference_;
}

void Refutation::preferRealDifference(generation::Generator& generator) {
  constexpr int kFreshInputs = 24;
  const auto differsReally = [&](SideIndex from, const Input& input) {
    const PairResult result = runner_.runBoth(from, input, likeness_);
    if (result.outcome != PairOutcome::Differed || runner_.wasAssumed(from) ||
        !runner_.repeats({from, input}, result, likeness_))
      return false;
    difference_ = {result, {from, input}};
    return true;
  };
  for (const SideIndex side : kSides) {
    const execution::Harness& harness = runner_[side].harness;
    for (const Input& test : runner_[side].model.testInputs) {
      if (differsReally(side, test)) return;
    }
    for (int i = 0; i < kFreshInputs; ++i) {
      Input input = generator.make(harness.shape(), generation::InputStyle::Plain);
      harness.tieLengths(input);
      if (std::ranges::count(input.items, ValueKind::Assumed, &Value::kind) == 0 &&
          differsReally(side, input))
        return;
    }
  }
}

// A difference is a caveat of the function that has no special branches for overlap, if the other has.
void Refutation::runOverlapping() {
  std::array<execution::Call, 2> calls;
  std::array<bool, 2> hasOwnBranches{};
  std::optional<Example> example;
  for (const SideIndex from : kSides) {
    for (const Input& test : runner_[from].model.testInputs) {
      if (runner_.runBoth(from, test, likeness_).outcome != PairOutcome::Agreed) continue;
      for (const int shift : execution::kOverlapShifts) {
        std::array<std::optional<std::string>, 2> left;
        for (const SideIndex side : kSides) {
          left[side] = runner_[side].harness.runOverlapping(runner_.run(side).input, shift, calls[side]);
          hasOwnBranches[side] |= std::ranges::any_of(calls[side].branches, [&](execution::BranchHits taken) {
            return !alone_[side].has(taken.branch);
          });
          explained_[side].add(calls[side].branches);
        }
        if (!left[0] || !left[1]) continue;
        for (const SideIndex side : kSides) {
          if (left[0] == left[1]) together_[side].add(calls[side].branches);
        }
        if (left[0] == left[1] || example) continue;
        example = exampleOf(runner_);
        for (const SideIndex side : kSides) {
          (*example)[side].inputs.push_back(remark("destination - source", std::to_string(shift)));
          (*example)[side].outputs = {remark("shared memory", quote(*left[side]))};
        }
      }
    }
  }
  if (!example || hasOwnBranches[0] == hasOwnBranches[1]) return;
  overlapSide_ = hasOwnBranches[0] ? 1 : 0;
  overlap_ = {CaveatKind::Aliasing, StoredExample(*example)};
  handlesMore_[otherSide(overlapSide_)] = true;
}

std::vector<std::uint32_t> Refutation::untakenBranches(SideIndex side) const {
  const Program& program = programOf(runner_);
  const FunctionId function = runner_[side].harness.id();
  std::vector<std::uint32_t> untaken;
  for (std::uint32_t branch = 0; branch < program.function(function).branches.size(); ++branch) {
    if (!wasCompared(side, program.firstBranch(function) + branch)) untaken.push_back(branch);
  }
  if (untaken.empty()) return untaken;
  const FunctionId other = runner_[otherSide(side)].harness.id();
  const bool isInBoth = std::ranges::count(program.reach(other).functions, function) > 0 ||
                        program.reachSameCode(other, function);
  return isInBoth ? std::vector<std::uint32_t>() : untaken;
}

std::set<FunctionId> Refutation::calleesCutOff(SideIndex side) const {
  const Program& program = programOf(runner_);
  const FunctionId function = runner_[side].harness.id();
  const std::vector<bool> agreed = ownBranches(program, function, together_[side]);
  const std::vector<bool> explained = ownBranches(program, function, explained_[side]);
  if (std::ranges::equal(explained, agreed, std::less_equal())) return {};
  std::set<Hash> ofOther;
  for (const FunctionId callee : program.reach(runner_[otherSide(side)].harness.id()).functions)
    ofOther.insert(program.function(callee).codeHash);
  const std::set<FunctionId> entered = functionsEntered(program, explained_[side]);
  std::set<FunctionId> callees;
  for (const FunctionId callee : program.callees(function)) {
    if (!entered.contains(callee) && !ofOther.contains(program.function(callee).codeHash))
      callees.insert(callee);
  }
  return callees;
}

std::vector<UnsharedCallee> Refutation::unsharedCallees(SideIndex side) const {
  const Program& program = programOf(runner_);
  std::set<FunctionId> entered = functionsEntered(program, together_[side]);
  entered.merge(calleesCutOff(side));
  entered.erase(runner_[side].harness.id());
  // A callee is shared if the other function runs the same code, under any name.
  std::set<Hash> shared;
  if (!differInConstants_) {
    for (const FunctionId callee : functionsEntered(program, together_[otherSide(side)]))
      shared.insert(program.function(callee).codeHash);
  }
  std::vector<UnsharedCallee> unshared;
  for (const FunctionId callee : entered) {
    if (shared.contains(program.function(callee).codeHash)) continue;
    auto& [compared, calls] = unshared.emplace_back();
    compared.total = program.function(callee).branches.size();
    const std::uint32_t first = program.firstBranch(callee);
    for (std::uint32_t branch = first; branch < first + compared.total; ++branch) {
      const auto counted = agreeingCalls_[side].find(branch);
      if (counted != agreeingCalls_[side].end()) calls = std::max<std::uint64_t>(calls, counted->second);
      compared.covered += wasCompared(side, branch) ? 1 : 0;
    }
  }
  return unshared;
}

void Refutation::report(Comparison& comparison) const {
  comparison.agreed = agreed_;
  comparison.distinctInputs = inputs_.size();
  comparison.distinctOutputs = outputs_.size();
  comparison.searched = searched_;
  comparison.beyondChance = tally_.agreement();
  comparison.readsInputs = readsInputs(runner_);
  comparison.unstable |= unstable_;
  comparison.outsideCallsDiffer = outsideCallsDiffer_;
  comparison.differInConstants = differInConstants_;
  for (const SideIndex index : kSides) {
    Side& side = comparison.sides[index];
    const std::vector<bool> own =
        ownBranches(programOf(runner_), runner_[index].harness.id(), together_[index]);
    side.own = {static_cast<std::uint32_t>(std::ranges::count(own, true)),
                static_cast<std::uint32_t>(own.size())};
    const std::uint32_t first = programOf(runner_).firstBranch(runner_[index].harness.id());
    for (std::uint32_t branch = first; branch < first + own.size(); ++branch)
      side.own.total -= withNull_[index].has(branch) && !alone_[index].has(branch) && !own[branch - first];
    const std::vector<std::uint32_t>& alone = alone_[index].branches();
    side.shared = {static_cast<std::uint32_t>(std::ranges::count_if(
                       alone, [&](std::uint32_t branch) { return together_[index].has(branch); })),
                   static_cast<std::uint32_t>(alone.size())};
    side.handlesMore |= handlesMore_[index];
    if (wasUnreadable_[index] && !difference_) side.unreadableOutput = {Cause::LeavesUnreadableOutput};
    if (searched_) side.untakenBranches = untakenBranches(index);
    if (searched_ && !runner_.comparesRevisions())
      side.callees = coverageOf(unsharedCallees(index), comparison);
    for (const std::uint32_t goal : aim_.branches(index))
      side.goalsReached.push_back(wasCompared(index, goal));
    if (overlap_ && overlapSide_ == index) side.caveats = {*overlap_};
  }
}

}  // namespace saber::profiler::pairs
