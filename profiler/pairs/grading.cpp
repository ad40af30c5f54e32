#include "profiler/pairs/grading.h"

#include <map>
#include <set>

#include "evidence/io_similarity.h"
#include "generation/generator.h"
#include "profiler/pairs/answers.h"
#include "profiler/pairs/examples.h"
#include "profiler/study/dimensions.h"
#include "profiler/study/search.h"
#include "traces/similarity.h"

namespace saber::profiler::pairs {
namespace {

using namespace evidence;

constexpr std::size_t kFreshInputs = 100;  // for each function
constexpr std::int64_t kMostFreshWork = 1'500'000;
constexpr double kWorthFreshInputs = 0.2;  // a pair that agrees on a smaller share of tests is no near twin
constexpr double kNearlyAll = 0.7;
constexpr std::size_t kSamples = 3;
constexpr std::size_t kCallsTraced = 3;

const RecordShape* recordOf(const study::PreparedFunction& prepared, std::size_t slot) {
  const execution::Slot& held = prepared.harness.slots()[slot];
  const auto* record = conversion::heldShape(held, *held.state).as<RecordShape>();
  return record && !record->ancestry.empty() && !record->name.starts_with("std::") ? record : nullptr;
}

// An object is one element of the set of outputs, however many fields it has.
double outputJaccard(const PairRunner& runner, double unmatched) {
  struct Tally {
    double fields = 0;
    double equal = 0;
    double relatedness = 0;
  };
  std::map<std::array<std::size_t, 3>, Tally> elements;
  const auto& links = runner.mapping().outputs;
  for (std::size_t i = 0; i < links.size(); ++i) {
    const std::size_t firstSlot = runner[0].outputs[links[i][0]].path.slot;
    const std::size_t secondSlot = runner[1].outputs[links[i][1]].path.slot;
    const RecordShape* first = recordOf(runner[0], firstSlot);
    const RecordShape* second = recordOf(runner[1], secondSlot);
    Tally& tally = elements[{firstSlot, secondSlot, first && second ? 0 : i + 1}];
    tally.fields += 1;
    tally.equal += runner.outputAgrees(i);
    if (first && second) tally.relatedness = ancestralWalkFactor(first->ancestry, second->ancestry);
  }
  double shared = 0;
  for (const auto& [key, tally] : elements)
    shared += tally.equal == tally.fields ? 1 : tally.relatedness * tally.equal / tally.fields;
  const double all = 2 * static_cast<double>(elements.size()) - shared + unmatched;
  return all == 0 ? 1 : shared / all;
}

class Grader {
public:
  Grader(PairRunner& runner, Comparison& comparison, std::vector<Observation>* observations)
      : runner_(runner),
        comparison_(comparison),
        observations_(observations),
        taken_{study::Features(runner[0].harness.context().program),
               study::Features(runner[1].harness.context().program)},
        takenInAgreement_(taken_) {
    const auto& [first, second] = comparison.sides;
    const auto paired = static_cast<double>(comparison.inputs.size());
    const double all =
        paired + static_cast<double>(first.unmatchedInputs.size() + second.unmatchedInputs.size());
    inputJaccard_ = all == 0 ? 1 : paired / all;
    unmatchedOutputs_ = static_cast<double>(first.unmatchedOutputCount() + second.unmatchedOutputCount());
  }

  void runTests() {
    for (const SideIndex side : kSides) {
      for (const execution::Input& test : runner_[side].model.testInputs) {
        const PairResult result = runBoth(side, test);
        const bool isCompared =
            result.outcome == PairOutcome::Agreed || result.outcome == PairOutcome::Differed;
        if (result.outcome == PairOutcome::OneHandles) comparison_.sides[result.side].handlesMore = true;
        if (!isCompared && result.caveat != CaveatKind::Fault) continue;
        const bool bothReturned = runner_.run(0).call.returned() && runner_.run(1).call.returned();
        const double outputs =
            bothReturned ? outputJaccard(runner_, unmatchedOutputs_) : result.outcome == PairOutcome::Agreed;
        const study::CallModel& model = runner_[side].model;
        const bool countsLess =
            std::ranges::count(model.lessRelevantTestInputs, &test - model.testInputs.data()) > 0;
        Side& own = comparison_.sides[side];
        (countsLess ? own.lessRelevantSum : own.similaritySum) += profileSimilarity(inputJaccard_, outputs);
        ++(countsLess ? own.lessRelevantProfiles : own.profiles);
        if (result.outcome == PairOutcome::Agreed) addSample();
        if (isCompared && !runner_.comparesRevisions() && traced_ < kCallsTraced * (side + 1)) addTraces();
      }
    }
    if (traced_ > 0) comparison_.traceSimilarity = traceSum_ / static_cast<double>(traced_);
  }

  void runFreshInputs(std::uint64_t seed) {
    // Nearly all random states take the same path, so agreement on them says little.
    if (runner_.assumesEverything() || truthAlike_ < kWorthFreshInputs * compared_) return;
    for (const SideIndex side : kSides) {
      generation::Generator generator(seed, {});
      work_ = 0;
      for (std::size_t i = 0; i < kFreshInputs && work_ < kMostFreshWork; ++i) {
        execution::Input input =
            generator.make(runner_[side].harness.shape(),
                           i % 2 == 0 ? generation::InputStyle::Plain : generation::InputStyle::Any);
        runner_[side].harness.tieLengths(input);
        runBoth(side, input);
      }
    }
  }

  Grade grade() const {
    Grade grade{tally_.agreement()};
    for (const SideIndex side : kSides) {
      grade.shared[side] = {static_cast<std::uint32_t>(takenInAgreement_[side].branches().size()),
                            static_cast<std::uint32_t>(taken_[side].branches().size())};
    }
    return grade;
  }

  void conclude() {
    comparison_.agreement = compared_ == 0 ? 0 : agreed_ / compared_;
    // Two functions that are never both zero, or that often disagree on being zero, are not alike as truth
    // values.
    if (zeros_ == 0 || truthAlike_ < kNearlyAll * compared_) return;
    // A likeness is not worth reporting if they mostly agree exactly.
    if (agreed_ - zeros_ >= kNearlyAll * (truthAlike_ - zeros_)) return;
    const bool hasSigns = negatives_ > 0 && signAlike_ - agreed_ >= kNearlyAll * (truthAlike_ - agreed_);
    // A count is not a truth value, and most functions are non-zero together.
    const bool areFlags = magnitudes_[0].size() <= 2 || magnitudes_[1].size() <= 2;
    if (hasSigns && negatives_ >= 0.1 * compared_) {
      comparison_.likeness = Likeness::Sign;
    } else if (areFlags && zeros_ >= 0.1 * compared_) {
      comparison_.likeness = Likeness::Truth;
    }
  }

private:
  Answer answer(SideIndex side) const { return answerOf(runner_, side, Lengths::AreHandedBack); }

  PairResult runBoth(SideIndex side, const execution::Input& input) {
    const PairResult result = runner_.runBoth(side, input);
    work_ += runner_.run(0).call.work + runner_.run(1).call.work;
    if (result.outcome == PairOutcome::UnknownEffects) {
      compared_ += 1;
      tally_.addDiffering(answer(0), {runner_.run(1).call.hash()});
    }
    if (result.outcome != PairOutcome::Agreed && result.outcome != PairOutcome::Differed) return result;
    const bool agreed = result.outcome == PairOutcome::Agreed;
    const bool hasOneResult = runner_.mapping().outputs.size() == 1 && runner_.run(0).call.returned() &&
                              runner_.run(1).call.returned();
    if (agreed) {
      tally_.addAgreeing(answer(0), [&] { return hashValue(input); });
    } else {
      tally_.addDiffering(answer(0), answer(1));
    }
    for (const SideIndex which : kSides) {
      taken_[which].add(runner_.run(which).call.branches);
      if (agreed) takenInAgreement_[which].add(runner_.run(which).call.branches);
      if (agreed) comparison_.sides[which].work += runner_.run(which).call.work;
    }
    if (observations_) observations_->push_back(observe(runner_, side, agreed));
    compared_ += 1;
    agreed_ += agreed;
    truthAlike_ += agreed || (hasOneResult && runner_.outputAgrees(0, Likeness::Truth));
    signAlike_ += agreed || (hasOneResult && runner_.outputAgrees(0, Likeness::Sign));
    if (!hasOneResult) return result;
    const std::array results = {&runner_.run(0).outputs[runner_.mapping().outputs[0][0]],
                                &runner_.run(1).outputs[runner_.mapping().outputs[0][1]]};
    if (!results[0]->isWhole() || !results[1]->isWhole()) return result;
    zeros_ += results[0]->bits == 0 && results[1]->bits == 0;
    negatives_ += results[0]->asWide() < 0 && results[1]->asWide() < 0;
    for (const SideIndex which : kSides) ++magnitudes_[which][results[which]->bits];
    return result;
  }

  void addSample() {
    auto& samples = comparison_.samples;
    if (samples.size() == kSamples) return;
    const Example example = exampleOf(runner_);
    if (sampledOutputs_.insert(mix(hashOfOutputs(example[0]), hashOfOutputs(example[1]))).second)
      samples.emplace_back(example);
  }

  void addTraces() {
    const traces::Graph first = study::trace(runner_[0].harness, runner_.run(0).input);
    const traces::Graph second = study::trace(runner_[1].harness, runner_.run(1).input);
    if (first.empty() || second.empty()) return;
    traceSum_ += traces::similarity(first, second);
    ++traced_;
  }

  PairRunner& runner_;
  Comparison& comparison_;
  std::vector<Observation>* observations_;
  std::array<study::Features, 2> taken_;
  std::array<study::Features, 2> takenInAgreement_;
  AgreementTally tally_;
  double inputJaccard_;
  double unmatchedOutputs_;
  // Counts of the inputs on which both functions completed.
  double compared_ = 0;
  double agreed_ = 0;
  double truthAlike_ = 0;
  double signAlike_ = 0;
  double zeros_ = 0;
  double negatives_ = 0;
  std::array<std::map<std::uint64_t, int>, 2> magnitudes_;

  std::set<Hash> sampledOutputs_;
  double traceSum_ = 0;
  std::size_t traced_ = 0;
  std::int64_t work_ = 0;
};

}  // namespace

Grade grade(PairRunner& runner, std::uint64_t seed, Comparison& comparison,
            std::vector<Observation>* observations) {
  Grader grader(runner, comparison, observations);
  grader.runTests();
  grader.runFreshInputs(seed);
  grader.conclude();
  return grader.grade();
}

}  // namespace saber::profiler::pairs
