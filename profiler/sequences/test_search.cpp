#include "profiler/sequences/test_search.h"

#include <algorithm>

#include "core/wire.h"
#include "profiler/sequences/api_exploration.h"
#include "profiler/sequences/sequence_fuzzer.h"
#include "profiler/sequences/simplify.h"
#include "profiler/sequences/solved_calls.h"
#include "profiler/sequences/test_writer.h"
#include "runtime/guards/guards.h"

namespace saber::profiler::sequences {
namespace {

using evidence::GeneratedTest;

constexpr std::int64_t kWorkPerRound = 4'000'000;
constexpr std::int64_t kMaxWorkWithoutProgress = 70'000'000;  // give up after this much work with no new test
constexpr std::int64_t kMaxWork = 400'000'000;
// Work spent on looking for faults, even if every branch already has a test.
constexpr std::int64_t kWorkForFaults = 1'000'000;

constexpr std::size_t kMaxEntries = 6;
constexpr std::size_t kMaxRejections = 40;  // per branch: sequences that take it but make no valid test
// After this many rejections, a sequence that makes the same calls as a rejected one is tried only once in
// kRetryInterval times.
constexpr std::size_t kRejectionsOfAnyKind = 6;
constexpr int kRetryInterval = 64;
constexpr std::size_t kMaxFaults = 3;
constexpr int kSeedEnergy = 48;

using Branches = std::vector<std::uint32_t>;
using StepKinds = std::set<StepKindId>;

StepKinds kindsOf(std::span<const CallStep> steps) {
  StepKinds kinds;
  for (const CallStep& step : steps) kinds.insert(step.kind);
  return kinds;
}

// Removes each test whose wanted branches are all taken by other tests too.
void dropRedundant(std::vector<GeneratedTest>& tests, const Branches& wanted) {
  for (std::size_t i = 0; i < tests.size() && !wanted.empty();) {
    const auto isOnlyHere = [&](std::uint32_t branch) {
      const auto covers = [&](const GeneratedTest& test) {
        return std::ranges::binary_search(test.branches, branch);
      };
      return covers(tests[i]) && std::ranges::count_if(tests, covers) == 1;
    };
    std::ranges::any_of(wanted, isOnlyHere) ? void(++i) : void(tests.erase(tests.begin() + i));
  }
}

// Fuzzes the entry points of one function, and writes a test for each sequence that takes a wanted branch.
class BranchSearch final : public SequenceFuzzer {
public:
  BranchSearch(SequenceContext& shared, SequenceMutator& mutator, const evidence::TestSearchJob& job)
      : SequenceFuzzer(shared, mutator, {.values = 10, .operands = 6, .extends = false}),
        program_(shared.context.program),
        job_(job),
        goal_(job.goals.at(0)),
        open_(goal_.wanted.begin(), goal_.wanted.end()) {
    found_.whyNot.resize(program_.function(goal_.function).branches.size());
  }

  evidence::TestSearchResult run() {
    // The first round uses only the nearest entry point, because tests through it are the clearest.
    const std::span entries = std::span(goal_.entries).first(std::min(goal_.entries.size(), kMaxEntries));
    addEntry(entries.front());
    runUntil(kWorkPerRound);
    for (const Value& solved : goal_.solved) {
      if (hasAllTests() || entries.front().function != goal_.function) break;
      if (auto sequence = callWith(solved, entries_.front(), shared_.catalog, mutator_))
        resume(std::move(*sequence), kSeedEnergy);
    }
    for (const evidence::ApiFunction& entry : entries.subspan(1)) {
      if (!hasAllTests()) addEntry(entry);
    }
    runUntil(shared_.work + kWorkPerRound);
    for (const std::string& recipe : job_.corpus.recipes) mutator_.addRecipe(wire::decode<Recipe>(recipe));
    for (const evidence::Seed& seed : job_.corpus.seeds) {
      if (!hasAllTests()) resume(wire::decode<CallSequence>(seed.sequence), kSeedEnergy);
    }
    runUntil(shared_.work + kWorkPerRound);
    rewardsSetUp_ = true;
    for (std::int64_t before = -1;
         !hasAllTests() && std::exchange(before, shared_.work) != shared_.work &&
         shared_.work < std::min(kMaxWork, workAtLastFind_ + kMaxWorkWithoutProgress);)
      runUntil(shared_.work + kWorkPerRound);
    return finish();
  }

private:
  void addEntry(const evidence::ApiFunction& entry) {
    entries_.push_back(shared_.catalog.addEntry(entry));
    if (shared_.catalog.prepare(entries_.back())) addRoot(entries_.back());
  }

  bool hasAllTests() const { return !found_.tests.empty() && (open_.empty() || goal_.anyBranchSuffices); }
  bool isDone() const override { return hasAllTests() && shared_.work > kWorkForFaults; }

  Branches ownBranches(const StepResult& result) const {
    Branches branches;
    for (const execution::BranchHits& hits : result.branches) {
      const std::uint32_t index = hits.branch - program_.firstBranch(goal_.function);
      if (index < found_.whyNot.size()) branches.push_back(index);
    }
    std::ranges::sort(branches);
    return branches;
  }

  bool reachesGoal(const CallStep& step, const StepResult& result) const {
    const StepKind& kind = shared_.catalog[step.kind];
    return (kind.isEntry && kind.api.function == goal_.function) || !ownBranches(result).empty();
  }

  bool isOfInterest(const CallStep& step, const StepResult& result) const override {
    return shared_.catalog[step.kind].isEntry || reachesGoal(step, result);
  }

  bool inspect(const CallSequence& sequence, const SequenceRunner& runner) override {
    bool hasReachedGoal = false;
    for (std::size_t i = 0; i < sequence.size(); ++i) {
      const StepResult& result = runner.results[i];
      if (shared_.catalog[sequence[i].kind].isEntry) hasRunAnEntry_ = true;
      if (!reachesGoal(sequence[i], result)) continue;
      hasReachedGoal = true;
      result.completed ? offerTest(std::span(sequence).first(i + 1), ownBranches(result))
                       : noteFailure(sequence, ownBranches(result), runner);
    }
    return hasReachedGoal;
  }

  void explain(const Branches& branches, const Reason& what) {
    for (const std::uint32_t branch : branches)
      found_.whyNot[branch] = {Cause::EachInputThatArrived, {}, {what}};
    lastFailure_ = what;
  }

  void noteFailure(const CallSequence& given, const Branches& branches, const SequenceRunner& runner) {
    const guards::Outcome& outcome = runner.outcome;
    const auto isUnexplained = [&](std::uint32_t branch) { return !found_.whyNot[branch]; };
    const bool isRealFault = (outcome.faulted() || outcome.ending == guards::Ending::Overflowed) &&
                             !runner.mayBeMisuse && shared_.catalog[given.back().kind].isEntry;
    if (!isRealFault && lastFailure_ && std::ranges::none_of(branches, isUnexplained)) return;
    const Reason fault = outcome.reason();
    explain(branches, fault);
    if (!isRealFault || found_.faults.size() == kMaxFaults ||
        std::ranges::count(found_.faults, fault, &GeneratedTest::fault) > 0)
      return;
    CallSequence sequence = given;
    simplify(shared_, sequence, [&](const CallSequence& candidate) {
      const SequenceRunner again(shared_, candidate);
      return std::ranges::all_of(again.results, &StepResult::ran) && !again.mayBeMisuse &&
             again.outcome.reason() == fault;
    });
    found_.faults.push_back(writeReproducer(shared_, sequence));
    found_.faults.back().fault = fault;
  }

  bool isWorthTrying(std::uint32_t branch, std::span<const CallStep> steps) {
    const std::vector<StepKinds>& rejected = rejections_[branch];
    if (rejected.size() < kRejectionsOfAnyKind) return true;
    if (rejected.size() >= kMaxRejections) return false;
    const StepKinds kinds = kindsOf(steps);
    const auto isRepeated = [&](const StepKinds& earlier) { return std::ranges::includes(kinds, earlier); };
    return std::ranges::none_of(rejected, isRepeated) || ++repeats_ % kRetryInterval == 0;
  }

  void offerTest(std::span<const CallStep> steps, const Branches& branches) {
    Branches gained;
    std::ranges::copy_if(branches, std::back_inserter(gained), [&](std::uint32_t branch) {
      return open_.contains(branch) && isWorthTrying(branch, steps);
    });
    const bool wantsAny = goal_.wanted.empty() && found_.tests.empty() && isWorthTrying(0, steps);
    if ((gained.empty() && !wantsAny) || hasAllTests()) return;

    CallSequence sequence(steps.begin(), steps.end());
    const auto branchesOf = [&](const CallSequence& candidate) {
      const SequenceRunner runner(shared_, candidate);
      return runner.ranFully() ? ownBranches(runner.results.back()) : Branches();
    };
    const auto takesThem = [&](const CallSequence& candidate) {
      return std::ranges::includes(branchesOf(candidate), gained);
    };
    const auto isTest = [&](const CallSequence& candidate) {
      return writeTest(shared_, candidate).index() == 0;
    };
    // The sequence may be unusable as a test only because of steps that it does not need.
    if (!wantsAny && sequence.size() > 1 && rejections_[gained[0]].size() % 8 == 0 && !isTest(sequence))
      simplify(shared_, sequence, takesThem);
    // Simplify only if there is a branch to preserve. Otherwise all inputs would shrink to zero, which shows
    // little.
    if (!wantsAny && isTest(sequence))
      simplify(shared_, sequence,
               [&](const CallSequence& candidate) { return takesThem(candidate) && isTest(candidate); });
    auto written = writeTest(shared_, sequence);
    if (const auto* reason = std::get_if<Reason>(&written)) {
      for (const std::uint32_t branch : wantsAny ? Branches{0} : gained)
        rejections_[branch].push_back(kindsOf(sequence));
      return explain(gained, *reason);
    }
    GeneratedTest& test = found_.tests.emplace_back(std::get<GeneratedTest>(std::move(written)));
    test.branches = branchesOf(sequence);
    for (const std::uint32_t branch : test.branches) open_.erase(branch);
    workAtLastFind_ = shared_.work;
  }

  // If no entry point could be called, returns the reason for the first one.
  Reason whyNotCallable() const {
    if (hasRunAnEntry_ || !loop_.corpus().empty()) return {};
    const StepKind& kind = shared_.catalog[entries_.front()];
    Reason reason = kind.whyNot;
    for (const ParamPlan& param : kind.params) {
      if (!reason && param.by == ParamPlan::By::Object && !mutator_.canMake(*param.ofClass))
        reason = {Cause::NoPublicConstructor, {param.target->name}};
    }
    const FunctionId entry = kind.api.function;
    return entry == goal_.function || !reason
               ? reason
               : Reason{Cause::ForCaller, {program_.function(entry).name}, {reason}};
  }

  evidence::TestSearchResult finish() {
    dropRedundant(found_.tests, goal_.wanted);
    const Reason whyNoCall = whyNotCallable();
    if (found_.tests.empty())
      found_.whyNone = lastFailure_ ? Reason{Cause::EachCallThatArrived, {}, {lastFailure_}} : whyNoCall;
    for (Reason& reason : found_.whyNot) {
      if (!reason) reason = whyNoCall ? whyNoCall : Reason{Cause::NoInputArrives};
    }
    return std::move(found_);
  }

  const Program& program_;
  const evidence::TestSearchJob& job_;
  const evidence::BranchGoal& goal_;
  std::set<std::uint32_t> open_;
  std::vector<StepKindId> entries_;
  evidence::TestSearchResult found_;
  std::map<std::uint32_t, std::vector<StepKinds>> rejections_;
  int repeats_ = 0;
  Reason lastFailure_;
  std::int64_t workAtLastFind_ = 0;
  bool hasRunAnEntry_ = false;
};

}  // namespace

evidence::TestSearchResult searchTests(execution::Context& context, const evidence::TestSearchJob& job) {
  SequenceContext shared{context, job.surface};
  if (job.isExploration) return exploreApi(shared, job);
  SequenceMutator mutator(shared, job.seed,
                          execution::constantsOf(context.program, job.goals.at(0).function));
  return BranchSearch(shared, mutator, job).run();
}

evidence::TestOutput runTest(execution::Context& context, const evidence::RunTestJob& job) {
  constexpr std::int64_t kFuelOfATest = 5'000'000;
  const abi::Thunk thunk = context.loader.function(context.program.home(job.function)).thunk;
  evidence::TestOutput output;
  for (const std::uint8_t variant : {1, 0}) {
    guards::begin({kFuelOfATest, variant});
    const guards::Outcome outcome = guards::run([&] { thunk(nullptr, nullptr); });
    (variant == 0 ? output.printed : output.printedAgain) = guards::printed();
    if (outcome.ending == guards::Ending::Returned) continue;
    output.ending = outcome.reason();
    output.faulted = outcome.faulted() || outcome.ending == guards::Ending::Overflowed;
  }
  for (const abi::BranchCounter* counter : guards::branchesHit()) output.branches.push_back(counter->id);
  return output;
}

}  // namespace saber::profiler::sequences
