#include "profiler/pairs/refutation.h"

#include "profiler/evidence/bar.h"
#include "profiler/study/exploration.h"

namespace saber::profiler {
namespace {

// In units of Call::work.
constexpr std::int64_t kGlance = 1'000'000;    // without a new branch
constexpr std::int64_t kPatience = 6'000'000;  // likewise, once every branch has been taken in agreement
constexpr std::int64_t kPatienceWhileUncovered = 15'000'000;
constexpr std::int64_t kMostWork = 60'000'000;
constexpr std::int64_t kLeastAttempts = 1500;  // slow functions get this many anyway, within kMostWork

constexpr std::int64_t kThoroughness = 4;

constexpr std::size_t kMostCounted = 1024;
constexpr std::size_t kTestsSwept = 2;

const Program& programOf(const Duel& duel) {
  return duel[0].subject.context().program;
}

Constants constantsOfBoth(const Duel& duel) {
  Constants both = constantsOf(programOf(duel), duel[0].subject.id());
  const Constants more = constantsOf(programOf(duel), duel[1].subject.id());
  both.integers.insert(both.integers.end(), more.integers.begin(), more.integers.end());
  both.reals.insert(both.reals.end(), more.reals.begin(), more.reals.end());
  both.strings.insert(both.strings.end(), more.strings.begin(), more.strings.end());
  return both;
}

}  // namespace

// The search among one side's inputs.
class Refutation::Front final : public Trial {
public:
  Front(Refutation& owner, SideIndex side, generation::Generator& generator)
      : search(owner.duel_[side].subject.shape(), generator, *this), owner_(owner), side_(side) {}

  Novelty attempt(Input& input) override {
    owner_.duel_[side_].subject.settle(input);
    return isOver() ? Novelty::None : owner_.attempt(side_, input);
  }
  void observe(const Input& input, OperandLog& log) override {
    owner_.duel_.meet(side_, input, owner_.likeness_, {&log});
    owner_.work_ += 4 * (owner_.duel_.run(0).call.work + owner_.duel_.run(1).call.work);
  }
  bool isOver() const override { return owner_.isOver(); }

  Search search;

private:
  Refutation& owner_;
  SideIndex side_;
};

Refutation::Refutation(Duel& duel, std::uint64_t seed, Likeness likeness, Effort effort)
    : duel_(duel),
      seed_(seed),
      likeness_(likeness),
      effort_(effort),
      reached_{Features(programOf(duel)), Features(programOf(duel))},
      alone_(reached_),
      together_(reached_),
      withNull_(reached_),
      echoes_(duel) {}

void Refutation::extendDeadline() {
  const auto isCovered = [&](SideIndex side) {
    const Coverage coverage =
        coverageThroughCallees(programOf(duel_), duel_[side].subject.id(), together_[side]);
    return coverage.covered == coverage.total;
  };
  const std::int64_t patience = isCovered(0) && isCovered(1) ? kPatience : kPatienceWhileUncovered;
  const std::int64_t perAttempt = duel_.run(0).call.work + duel_.run(1).call.work;
  deadline_ = std::min(kMostWork, work_ + std::clamp(kLeastAttempts * perAttempt, patience, 2 * patience));
  if (effort_ == Effort::Thorough) deadline_ *= kThoroughness;
  endOfGlance_ = effort_ == Effort::Tests ? 0 : work_ + kGlance;
}

// Only a pair that might be called the same is worth a long search.
bool Refutation::deservesMore() const {
  if (effort_ != Effort::Usual) return effort_ == Effort::Thorough;
  Comparison soFar;
  report(soFar);
  return whyShallow(soFar).empty();
}

void Refutation::noteAgreement(const Input& input) {
  ++agreed_;
  echoes_.noteAgreement();
  const Novelty first = together_[0].add(duel_.run(0).call.branches);
  const Novelty second = together_[1].add(duel_.run(1).call.branches);
  if (first == Novelty::Branch || second == Novelty::Branch || agreed_ == 1) extendDeadline();
  if (inputs_.size() < kMostCounted) inputs_.insert(hashValue(input));
  if (outputs_.size() >= kMostCounted) return;
  const Run& run = duel_.run(0);
  Hash output = run.call.returned() ? 0 : run.call.hash();
  for (std::size_t i = 0; run.call.returned() && i < duel_.mapping().outputs.size(); ++i) {
    output = hashValue(run.outputs[duel_.mapping().outputs[i][0]], output);
  }
  outputs_.insert(output);
}

Novelty Refutation::attempt(SideIndex from, const Input& input) {
  const Encounter encounter = duel_.meet(from, input, likeness_);
  Novelty novelty = Novelty::None;
  for (const SideIndex side : kSides) {
    const Call& call = duel_.run(side).call;
    work_ += call.work;
    const bool isLoneNull =
        encounter.meeting == Meeting::OneHandles && side == from && duel_[from].hasNull(input);
    if (call.completed()) (isLoneNull ? withNull_ : alone_)[side].add(call.branches);
    // What only the source can take leads away from where the two can be compared.
    if (encounter.meeting != Meeting::OneHandles && encounter.meeting != Meeting::NoEvidence) {
      novelty = std::max(novelty, reached_[side].add(call.branches));
    }
  }
  switch (encounter.meeting) {
    case Meeting::Agreed:
      noteAgreement(input);
      // The first outputs are kept too, for code without branches.
      if (novelty == Novelty::None && agreed_ <= 4) novelty = Novelty::Branch;
      break;
    case Meeting::OneFaults:
      if (faults_[encounter.side] || !duel_.repeats(from, input, encounter.meeting, likeness_)) break;
      faults_[encounter.side] = {from, input};
      handlesMore_[otherSide(encounter.side)] = true;
      break;
    case Meeting::OneHandles:
      handlesMore_[encounter.side] = true;
      break;
    case Meeting::Differed:
    case Meeting::OutputAwoke:
      if (duel_.repeats(from, input, encounter.meeting, likeness_)) {
        finding_ = {encounter, {from, input}};
      } else {
        unstable_ = true;
      }
      break;
    case Meeting::NoEvidence:
      break;
  }
  return novelty;
}

std::optional<Finding> Refutation::run() {
  generation::Generator generator(seed_, constantsOfBoth(duel_));
  std::array<Front, 2> fronts = {Front(*this, 0, generator), Front(*this, 1, generator)};
  deadline_ = kMostWork;
  for (const SideIndex side : kSides) {
    for (const Input& test : duel_[side].notes.tests) fronts[side].search.seed(test);
  }
  if (!finding_ && duel_[0].subject.canOverlap() && duel_[1].subject.canOverlap()) meetOverlapping();
  extendDeadline();
  for (std::size_t round = 0; !isOver(); ++round) {
    if (work_ >= endOfGlance_) {
      if (!deservesMore()) return std::nullopt;
      endOfGlance_ = deadline_;
    }
    // The operands of the tests come first: they find a magic number in a few calls.
    constexpr std::size_t kStepsBetweenSweeps = 16;
    const std::size_t sweep = round / kStepsBetweenSweeps;
    for (const SideIndex side : kSides) {
      const auto& tests = duel_[side].notes.tests;
      if (round % kStepsBetweenSweeps == 4 && sweep < std::min(kTestsSwept, tests.size()))
        fronts[side].search.sweep(tests[sweep]);
      fronts[side].search.step();
    }
  }
  searched_ = !finding_;
  return finding_;
}

// Where they part, the one that has branches for overlapping buffers handles more.
void Refutation::meetOverlapping() {
  std::array<Call, 2> calls;
  std::array<bool, 2> hasOwnWay{};
  bool parted = false;
  for (const SideIndex from : kSides) {
    for (const Input& test : duel_[from].notes.tests) {
      if (duel_.meet(from, test, likeness_).meeting != Meeting::Agreed) continue;
      for (const int shift : kOverlapShifts) {
        std::array<std::optional<Hash>, 2> left;
        for (const SideIndex side : kSides) {
          left[side] = duel_[side].subject.runOverlapping(duel_.run(side).input, shift, calls[side]);
          hasOwnWay[side] |= std::ranges::any_of(
              calls[side].branches, [&](BranchHits taken) { return !alone_[side].has(taken.branch); });
        }
        parted |= left[0] != left[1];
        for (const SideIndex side : kSides) {
          if (left[0] && left[0] == left[1]) together_[side].add(calls[side].branches);
        }
      }
    }
  }
  for (const SideIndex side : kSides) handlesMore_[side] |= parted && hasOwnWay[side];
}

void Refutation::report(Comparison& comparison) const {
  comparison.agreed = agreed_;
  comparison.distinctInputs = inputs_.size();
  comparison.distinctOutputs = outputs_.size();
  comparison.searched = searched_;
  comparison.onlyEchoed = echoes_.explainSameness();
  comparison.unstable |= unstable_;
  for (const SideIndex index : kSides) {
    Side& side = comparison.sides[index];
    const std::vector<bool> own = ownBranches(programOf(duel_), duel_[index].subject.id(), together_[index]);
    side.own = {static_cast<std::uint32_t>(std::count(own.begin(), own.end(), true)),
                static_cast<std::uint32_t>(own.size())};
    const std::uint32_t first = programOf(duel_).firstBranch(duel_[index].subject.id());
    for (std::uint32_t branch = first; branch < first + own.size(); ++branch) {
      side.own.total -= withNull_[index].has(branch) && !alone_[index].has(branch) && !own[branch - first];
    }
    const std::vector<std::uint32_t>& alone = alone_[index].branches();
    side.shared = {static_cast<std::uint32_t>(std::ranges::count_if(
                       alone, [&](std::uint32_t branch) { return together_[index].has(branch); })),
                   static_cast<std::uint32_t>(alone.size())};
    side.handlesMore |= handlesMore_[index];
  }
}

}  // namespace saber::profiler
