#include "profiler/study/exploration.h"

#include <algorithm>
#include <limits>
#include <set>

#include "evidence/sufficiency.h"

namespace saber::profiler::study {
namespace {

using namespace execution;
using generation::InputStyle;

// In units of Call::work, of which a core does about 200 million a second. A patience is the work after which
// the search stops if no new branch was found.
struct Budget {
  std::int64_t patience;
  std::int64_t most;
  double growth = 0;  // the share of the work so far that is added to the patience
};
constexpr Budget kWhenAllCovered{300'000, 40'000'000};
constexpr Budget kForAllBranches{2'500'000, 40'000'000, 0.5};
constexpr Budget kForOwnBranches{1'500'000, 15'000'000, 0.25};
constexpr Budget kWhenOwnCovered{400'000, 3'000'000};

// On assumed memory the patience grows with the branches that are still open.
constexpr std::int64_t kPatienceWhenAssumedCovered = 20'000;
constexpr std::int64_t kLeastAssumedPatience = 100'000;
constexpr std::int64_t kPatiencePerOpenBranch = 12'000;
constexpr std::int64_t kMostAssumedPatience = 1'000'000;
constexpr std::int64_t kMostAssumedWork = 1'200'000;
constexpr std::int64_t kMostWorkPerBranch = 50'000;
constexpr std::uint64_t kCallsPerFirstRepair = 8;
constexpr std::size_t kMostAssumedOutputs = 6;
constexpr std::size_t kMostAssumedTests = 16;  // unless they are needed for the function's own branches
constexpr std::size_t kPlainTests = 12;
// The first input to give each of this many distinct outputs is kept, so that code without branches gets
// tests too.
constexpr std::size_t kMostOutputs = 12;
constexpr std::size_t kMostCountTests = 16;
constexpr std::size_t kMostFailures = 16;
constexpr std::uint64_t kEndingsCounted = 200;
// An edit touches few functions, so each can have this much more work.
constexpr std::int64_t kThoroughnessForRevisions = 15;
constexpr std::int64_t kThoroughnessForAllBranches = 3;

}  // namespace

std::set<FunctionId> functionsEntered(const Program& program, const Features& features) {
  std::set<FunctionId> entered;
  for (const std::uint32_t branch : features.branches()) entered.insert(program.functionWith(branch));
  return entered;
}

evidence::Coverage coverageThroughCallees(const Program& program, FunctionId function,
                                          const Features& features) {
  std::set<FunctionId> entered = functionsEntered(program, features);
  entered.insert(function);
  evidence::Coverage coverage{static_cast<std::uint32_t>(features.branches().size())};
  for (const FunctionId id : entered) coverage.total += program.function(id).branches.size();
  return coverage;
}

std::vector<bool> ownBranches(const Program& program, FunctionId function, const Features& features) {
  std::vector<bool> taken(program.function(function).branches.size());
  for (std::uint32_t i = 0; i < taken.size(); ++i) taken[i] = features.has(program.firstBranch(function) + i);
  return taken;
}

bool takesNewOwnBranch(const Harness& harness, const Call& call, const Features& known) {
  const std::uint32_t first = harness.context().program.firstBranch(harness.id());
  const std::size_t count = harness.function().branches.size();
  return std::ranges::any_of(call.branches, [&](BranchHits taken) {
    return taken.branch - first < count && !known.has(taken.branch);
  });
}

Exploration::Exploration(Harness& harness, std::uint64_t seed)
    : Exploration(harness, seed, constantsOf(harness.context().program, harness.id())) {}

Exploration::Exploration(Harness& harness, std::uint64_t seed, Constants constants)
    : harness_(harness),
      generator_(seed, std::move(constants)),
      search_(harness.shape(), generator_, *this),
      reached_(harness.context().program),
      completing_(harness.context().program) {
  if (harness.assumes())
    stateSearch_.emplace(harness, search_, static_cast<SearchTarget&>(*this), call_, generator_.random());
}

Novelty Exploration::noteFailure(const Input& input) {
  outOfFuel_ += call_.trouble == Call::Trouble::None && call_.ending == guards::Ending::OutOfFuel;
  if (completed_ == 0 && harness_.calls() < kEndingsCounted) {
    const Reason ending = call_.whyNotReturned();
    ++endings_[{ending.cause, ending.names}];
  }
  if (reached_.add(call_.branches) != Novelty::Branch) return Novelty::None;
  if (failures_.size() < kMostFailures) failures_.push_back(input);
  return Novelty::Branch;
}

Novelty Exploration::attempt(Input& input) {
  harness_.tieLengths(input);
  harness_.run(input, call_);
  work_ += call_.work;
  if (stateSearch_) return attemptAssuming(input);
  Novelty novelty = Novelty::None;
  if (call_.completed()) {
    ++completed_;
    novelty = completing_.add(call_.branches);
    const bool isNewOutput =
        outputs_.size() < kMostOutputs && std::ranges::find(outputs_, call_.hash()) == outputs_.end();
    if (isNewOutput) outputs_.push_back(call_.hash());
    if (novelty == Novelty::None && !isNewOutput) return novelty;
    reached_.add(call_.branches);
    tests_.push_back({input, call_.branches, isNewOutput});
    novelty = std::max(novelty, Novelty::Count);
  } else {
    novelty = noteFailure(input);
  }
  if (novelty == Novelty::Branch && target_) extendDeadline();
  return novelty;
}

void Exploration::extendDeadline() {
  const Program& program = harness_.context().program;
  const evidence::Coverage coverage = coverageThroughCallees(program, harness_.id(), reached_);
  const std::vector<bool> own = ownBranches(program, harness_.id(), completing_);
  // A function that leaves its work to a callee is not understood until much of that callee is covered.
  const bool isUnderstood =
      completed_ > 0 && std::ranges::count(own, false) == 0 && !evidence::hasLowReach(coverage);
  const Budget budget = coverage.covered == coverage.total ? kWhenAllCovered
                        : target_ == Target::AllBranches   ? kForAllBranches
                        : isUnderstood                     ? kWhenOwnCovered
                                                           : kForOwnBranches;
  const auto growth = static_cast<std::int64_t>(budget.growth * static_cast<double>(work_));
  deadline_ = std::min(budget.most, work_ + budget.patience + growth);
}

void Exploration::extendForOwnBranches() {
  const std::vector<bool> taken = ownBranches(harness_.context().program, harness_.id(), reached_);
  const std::int64_t open = std::ranges::count(taken, false) + (completed_ == 0 ? 4 : 0);
  const std::int64_t patience =
      open == 0 ? kPatienceWhenAssumedCovered
                : std::min(kLeastAssumedPatience + open * kPatiencePerOpenBranch, kMostAssumedPatience);
  const std::int64_t most = kMostAssumedWork + static_cast<std::int64_t>(taken.size()) * kMostWorkPerBranch;
  const std::int64_t scale = harness_.context().comparesRevisions() ? kThoroughnessForRevisions
                             : target_ == Target::AllBranches       ? kThoroughnessForAllBranches
                                                                    : 1;
  deadline_ = std::min(work_ + scale * patience, scale * most);
}

Novelty Exploration::attemptAssuming(Input& input) {
  if (call_.trouble == Call::Trouble::NotBuilt) return noteFailure(input);
  const bool completed = call_.completed();
  // Until a call completes, the first few failures are worth repairing even if they show nothing new.
  const bool isGoal = completed ? completed_ == 0 || addsOwnBranch(completing_)
                                : addsOwnBranch(reached_) ||
                                      (completed_ == 0 && harness_.calls() % kCallsPerFirstRepair == 1);
  const bool isProgress = isGoal && (completed || addsOwnBranch(reached_));
  bool isNew = false;
  bool isNewOutput = false;
  if (completed) {
    ++completed_;
    isNew = completing_.add(call_.branches) == Novelty::Branch;
    reached_.add(call_.branches);
    isNewOutput =
        outputs_.size() < kMostAssumedOutputs && std::ranges::find(outputs_, call_.hash()) == outputs_.end();
    if (isNewOutput) outputs_.push_back(call_.hash());
  } else {
    isNew = noteFailure(input) != Novelty::None;
  }
  if (!isGoal && !isNew && !isNewOutput) return Novelty::None;
  harness_.listTouched(input);
  if (completed && (isGoal || isNewOutput || tests_.size() < kMostAssumedTests))
    tests_.push_back({input, call_.branches, isNewOutput});
  if (isGoal) stateSearch_->add(input, completed);
  if (isProgress) extendForOwnBranches();
  return isProgress ? Novelty::Goal : Novelty::Count;
}

void Exploration::observe(const Input& input, OperandLog& log) {
  if (stateSearch_) {
    const std::int64_t observed = stateSearch_->flipDecisions(input, log);
    work_ += 4 * observed;
    return;
  }
  harness_.run(input, call_, {&log});
  work_ += 4 * call_.work;
}

void Exploration::start(std::span<const Input> seeds) {
  // Recorded inputs may be slow, and must not use up the time for generated ones.
  const std::int64_t deadline = deadline_;
  for (const Input& seed : seeds) search_.seed(seed);
  work_ = 0;
  deadline_ = deadline;
  std::vector<Hash> outputs;
  std::vector<Input> repeats;
  const std::size_t wanted = stateSearch_ ? kMostAssumedOutputs : kPlainTests;
  for (std::size_t i = 0; i < 4 * wanted && plain_.size() < wanted; ++i) {
    Input input = generator_.make(harness_.shape(), InputStyle::Plain);
    search_.offer(input);
    if (!call_.completed()) continue;
    harness_.listTouched(input);
    const bool isRepeat = std::ranges::find(outputs, call_.hash()) != outputs.end();
    outputs.push_back(call_.hash());
    (isRepeat ? repeats : plain_).push_back(std::move(input));
  }
  repeats.resize(std::min(repeats.size(), (wanted - plain_.size()) / 2));
  plain_.insert(plain_.end(), repeats.begin(), repeats.end());
  search_.seed(harness_.simplestInput());
}

void Exploration::runAssuming(std::span<const Input> seeds) {
  extendForOwnBranches();
  start(seeds);
  for (const bool skipsAnyCallee : {false, true}) {
    if (skipsAnyCallee) stateSearch_->allowSkippingAnyCallee();
    extendForOwnBranches();
    while (!isOver()) {
      stateSearch_->step();
      search_.step();
    }
  }
}

void Exploration::run(std::span<const Input> seeds, Target target) {
  target_ = target;
  if (stateSearch_) return runAssuming(seeds);
  const bool hasBranches = !harness_.function().branches.empty();
  deadline_ = (!hasBranches                    ? kWhenAllCovered
               : target == Target::AllBranches ? kForAllBranches
                                               : kForOwnBranches)
                  .patience;
  start(seeds);
  const auto& members = harness_.shape().as<RecordShape>()->members;
  if (std::ranges::all_of(members, [](const Member& member) { return member.shape == &Slot::kNoValue; }))
    return;
  if (outputs_.size() < kMostOutputs)
    search_.sweep(plain_.empty() ? harness_.simplestInput() : plain_.front());
  while (!isOver()) search_.step();
  if (harness_.canOverlap()) overlapTests();
}

void Exploration::overlapTests() {
  for (const Input& test : testInputs()) {
    for (const int shift : kOverlapShifts) {
      if (harness_.runOverlapping(test, shift, call_)) reached_.add(call_.branches);
    }
  }
}

void Exploration::runFor(std::uint64_t calls) {
  deadline_ = std::numeric_limits<std::int64_t>::max();
  start({});
  while (harness_.calls() < calls) search_.step();
}

std::vector<Input> Exploration::testInputs() const {
  std::vector<std::pair<std::size_t, std::size_t>> bySize;
  for (std::size_t i = 0; i < tests_.size(); ++i) bySize.emplace_back(weight(tests_[i].input), i);
  std::sort(bySize.begin(), bySize.end());
  Features covered(harness_.context().program);
  std::vector<Input> needed;
  std::vector<Input> others;
  for (const auto& [size, index] : bySize) {
    const Test& test = tests_[index];
    const Novelty novelty = covered.add(test.branches);
    if (novelty == Novelty::Branch || test.isNewOutput) {
      needed.push_back(test.input);
    } else if (novelty == Novelty::Count) {
      others.push_back(test.input);
    }
  }
  const std::size_t stride = others.size() / kMostCountTests + 1;
  for (std::size_t i = 0; i < others.size(); i += stride) needed.push_back(std::move(others[i]));
  return needed;
}

Reason Exploration::commonestEnding() const {
  const auto commonest = std::ranges::max_element(
      endings_, [](const auto& left, const auto& right) { return left.second < right.second; });
  return commonest == endings_.end() ? Reason{Cause::DoesNotComplete}
                                     : Reason{commonest->first.first, commonest->first.second};
}

bool Exploration::mostlyRanOutOfFuel() const {
  return outOfFuel_ * 10 > harness_.calls() * 9;
}

}  // namespace saber::profiler::study
