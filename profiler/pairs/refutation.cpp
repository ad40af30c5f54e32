#include "profiler/pairs/refutation.h"

#include "evidence/sufficiency.h"
#include "profiler/pairs/hard_inputs.h"
#include "profiler/study/exploration.h"

namespace saber::profiler::pairs {
namespace {

using namespace evidence;
using namespace study;
using execution::Input;

// These lengths are in units of Call::work.

// The length of a short search, counted from the last new branch.
constexpr std::int64_t kShortSearch = 1'000'000;
// The same for a long search, once agreeing calls cover every branch.
constexpr std::int64_t kPatience = 6'000'000;
constexpr std::int64_t kPatienceWhileUncovered = 15'000'000;
constexpr std::int64_t kMostWork = 60'000'000;
constexpr std::int64_t kLeastAttempts = 1500;  // slow functions get this many anyway, within kMostWork

constexpr std::int64_t kThoroughness = 4;
// Most functions of a real project run on assumed memory, so their searches are shorter: the long one by this
// factor, and the short one by its square.
constexpr std::int64_t kAssumedDivisor = 3;

constexpr std::size_t kMostCounted = 1024;
constexpr std::size_t kTestsSwept = 2;

const Program& programOf(const PairRunner& runner) {
  return runner[0].harness.context().program;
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
      : search(owner.runner_[side].harness.shape(), generator, *this), owner_(owner), side_(side) {}

  Novelty attempt(Input& input) override {
    owner_.runner_[side_].harness.tieLengths(input);
    const Novelty novelty = isOver() ? Novelty::None : owner_.attempt(side_, input);
    if (novelty != Novelty::None && owner_.runner_[side_].harness.assumes())
      input = owner_.runner_.run(side_).input;
    return novelty;
  }
  void observe(const Input& input, OperandLog& log) override {
    owner_.runner_.runBoth(side_, input, owner_.likeness_, {&log});
    owner_.work_ += 4 * (owner_.runner_.run(0).call.work + owner_.runner_.run(1).call.work);
  }
  bool isOver() const override { return owner_.isOver(); }

  Search search;

private:
  Refutation& owner_;
  SideIndex side_;
};

Refutation::Refutation(PairRunner& runner, std::uint64_t seed, Likeness likeness, Effort effort)
    : runner_(runner),
      seed_(seed),
      likeness_(likeness),
      effort_(effort),
      reached_{Features(programOf(runner)), Features(programOf(runner))},
      alone_(reached_),
      together_(reached_),
      withNull_(reached_),
      echoes_(runner) {}

void Refutation::extendDeadline() {
  const auto isCovered = [&](SideIndex side) {
    const Coverage coverage =
        coverageThroughCallees(programOf(runner_), runner_[side].harness.id(), together_[side]);
    return coverage.covered == coverage.total;
  };
  const std::int64_t divisor = runner_.assumesEverything() ? kAssumedDivisor : 1;
  const std::int64_t patience =
      (isCovered(0) && isCovered(1) ? kPatience : kPatienceWhileUncovered) / divisor;
  const std::int64_t perAttempt = runner_.run(0).call.work + runner_.run(1).call.work;
  deadline_ =
      std::min(kMostWork / divisor, work_ + std::clamp(kLeastAttempts * perAttempt, patience, 2 * patience));
  // A pair that may be called the same gets the same search in every command.
  if (effort_ == Effort::Thorough && !mightBeSame()) deadline_ *= kThoroughness;
  shortSearchEnd_ = effort_ == Effort::Tests ? 0 : work_ + kShortSearch / (divisor * divisor);
}

// Only a pair that might be called the same is worth a long search.
bool Refutation::needsLongSearch() const {
  if (effort_ != Effort::Usual) return effort_ == Effort::Thorough;
  return mightBeSame();
}

bool Refutation::mightBeSame() const {
  Comparison soFar;
  report(soFar);
  return !missingCoverage(soFar);
}

void Refutation::noteAgreement(const Input& input) {
  ++agreed_;
  echoes_.noteAgreement();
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
    if (result.outcome != PairOutcome::OneHandles && result.outcome != PairOutcome::NoEvidence)
      novelty = std::max(novelty, reached_[side].add(call.branches));
  }
  switch (result.outcome) {
    case PairOutcome::Agreed:
      noteAgreement(input);
      // The first outputs are kept too, for code without branches.
      if (novelty == Novelty::None && agreed_ <= 4) novelty = Novelty::Branch;
      break;
    case PairOutcome::OneFaults:
      if (faults_[result.side] || !runner_.repeats(from, input, result.outcome, likeness_)) break;
      faults_[result.side] = {from, input};
      handlesMore_[otherSide(result.side)] = true;
      break;
    case PairOutcome::OneHandles:
      handlesMore_[result.side] = true;
      break;
    case PairOutcome::Differed:
    case PairOutcome::UnmappedOutputVaried:
      if (runner_.repeats(from, input, result.outcome, likeness_)) {
        difference_ = {result, {from, input}, runner_.wasAssumed(from)};
      } else {
        unstable_ = true;
      }
      break;
    case PairOutcome::UnknownEffects:
      outsideCallsDiffer_ = true;
      break;
    case PairOutcome::NoEvidence:
      break;
  }
  return novelty;
}

std::optional<Difference> Refutation::run(std::span<const SidedInput> seedInputs) {
  generation::Generator generator(seed_, constantsOfBoth(runner_));
  std::array<SideSearch, 2> sides = {SideSearch(*this, 0, generator), SideSearch(*this, 1, generator)};
  deadline_ = kMostWork;
  for (const auto& [side, input] : seedInputs) sides.at(side).search.seed(input);
  for (const SideIndex side : kSides) {
    for (const Input& test : runner_[side].model.testInputs) sides[side].search.seed(test);
  }
  if (!difference_ && runner_[0].harness.canOverlap() && runner_[1].harness.canOverlap()) runOverlapping();
  extendDeadline();
  for (std::size_t round = 0; !isOver(); ++round) {
    if (work_ >= shortSearchEnd_) {
      if (!needsLongSearch()) return std::nullopt;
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
    tryHardInputs(runner_, generator, [&](SideIndex from, const Input& input) {
      attempt(from, input);
      return !difference_;
    });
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
        !runner_.repeats(from, input, result.outcome, likeness_))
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

// Runs both functions with overlapping buffers. If the results differ, a function that has special branches
// for overlap is recorded as handling more inputs.
void Refutation::runOverlapping() {
  std::array<execution::Call, 2> calls;
  std::array<bool, 2> hasOwnBranches{};
  bool differed = false;
  for (const SideIndex from : kSides) {
    for (const Input& test : runner_[from].model.testInputs) {
      if (runner_.runBoth(from, test, likeness_).outcome != PairOutcome::Agreed) continue;
      for (const int shift : execution::kOverlapShifts) {
        std::array<std::optional<Hash>, 2> left;
        for (const SideIndex side : kSides) {
          left[side] = runner_[side].harness.runOverlapping(runner_.run(side).input, shift, calls[side]);
          hasOwnBranches[side] |= std::ranges::any_of(calls[side].branches, [&](execution::BranchHits taken) {
            return !alone_[side].has(taken.branch);
          });
        }
        differed |= left[0] != left[1];
        for (const SideIndex side : kSides) {
          if (left[0] && left[0] == left[1]) together_[side].add(calls[side].branches);
        }
      }
    }
  }
  for (const SideIndex side : kSides) handlesMore_[side] |= differed && hasOwnBranches[side];
}

void Refutation::report(Comparison& comparison) const {
  comparison.agreed = agreed_;
  comparison.distinctInputs = inputs_.size();
  comparison.distinctOutputs = outputs_.size();
  comparison.searched = searched_;
  comparison.onlyEchoed = echoes_.explainSameness();
  comparison.unstable |= unstable_;
  comparison.outsideCallsDiffer = outsideCallsDiffer_;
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
  }
}

}  // namespace saber::profiler::pairs
