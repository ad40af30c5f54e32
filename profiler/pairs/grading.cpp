#include "profiler/pairs/grading.h"

#include <map>

#include "profiler/evidence/io_similarity.h"
#include "profiler/generation/generator.h"
#include "profiler/study/dimensions.h"
#include "traces/similarity.h"

namespace saber::profiler {
namespace {

constexpr std::size_t kFreshInputs = 100;  // of each side
constexpr std::int64_t kMostFreshWork = 1'500'000;
constexpr double kWorthFreshInputs = 0.3;  // a pair that agrees on fewer tests than this is no near twin
constexpr double kNearlyAll = 0.7;
constexpr std::size_t kSamples = 3;
constexpr std::size_t kCallsTraced = 3;

const RecordShape* recordOf(const Specimen& specimen, std::size_t slot) {
  const Slot& held = specimen.subject.slots()[slot];
  const auto* record = heldShape(held, *held.state).as<RecordShape>();
  return record && !record->ancestry.empty() && !record->name.starts_with("std::") ? record : nullptr;
}

// An object is one element of the set of outputs, however many fields it has.
double outputJaccard(const Duel& duel, double unmatched) {
  struct Tally {
    double fields = 0;
    double equal = 0;
    double kinship = 0;
  };
  std::map<std::array<std::size_t, 3>, Tally> elements;
  const auto& joints = duel.mapping().outputs;
  for (std::size_t i = 0; i < joints.size(); ++i) {
    const std::size_t firstSlot = duel[0].outputs[joints[i][0]].path.slot;
    const std::size_t secondSlot = duel[1].outputs[joints[i][1]].path.slot;
    const RecordShape* first = recordOf(duel[0], firstSlot);
    const RecordShape* second = recordOf(duel[1], secondSlot);
    Tally& tally = elements[{firstSlot, secondSlot, first && second ? 0 : i + 1}];
    tally.fields += 1;
    tally.equal += duel.outputAgrees(i);
    if (first && second) tally.kinship = ancestralWalkFactor(first->ancestry, second->ancestry);
  }
  double shared = 0;
  for (const auto& [key, tally] : elements)
    shared += tally.equal == tally.fields ? 1 : tally.kinship * tally.equal / tally.fields;
  const double all = 2 * static_cast<double>(elements.size()) - shared + unmatched;
  return all == 0 ? 1 : shared / all;
}

class Grader {
public:
  Grader(Duel& duel, Comparison& comparison, Echoes& echoes)
      : duel_(duel), comparison_(comparison), echoes_(echoes) {
    const auto& [first, second] = comparison.sides;
    const auto joined = static_cast<double>(comparison.inputs.size());
    const double all =
        joined + static_cast<double>(first.unmatchedInputs.size() + second.unmatchedInputs.size());
    inputJaccard_ = all == 0 ? 1 : joined / all;
    unmatchedOutputs_ = static_cast<double>(first.unmatchedOutputs.size() + second.unmatchedOutputs.size());
  }

  void runTests() {
    for (const SideIndex side : kSides) {
      for (const Input& test : duel_[side].notes.tests) {
        const Encounter encounter = meet(side, test);
        const bool isCompared =
            encounter.meeting == Meeting::Agreed || encounter.meeting == Meeting::Differed;
        if (encounter.meeting == Meeting::OneHandles) comparison_.sides[encounter.side].handlesMore = true;
        if (!isCompared && encounter.meeting != Meeting::OneFaults) continue;
        const bool bothReturned = duel_.run(0).call.returned() && duel_.run(1).call.returned();
        const double outputs =
            bothReturned ? outputJaccard(duel_, unmatchedOutputs_) : encounter.meeting == Meeting::Agreed;
        const Notes& notes = duel_[side].notes;
        const bool countsLess = std::count(notes.lessRelevantTests.begin(), notes.lessRelevantTests.end(),
                                           &test - notes.tests.data()) > 0;
        Side& own = comparison_.sides[side];
        (countsLess ? own.lessRelevantSum : own.similaritySum) += profileSimilarity(inputJaccard_, outputs);
        ++(countsLess ? own.lessRelevantProfiles : own.profiles);
        if (encounter.meeting == Meeting::Agreed) addSample();
        if (isCompared && traced_ < kCallsTraced * (side + 1)) addTraces();
      }
    }
    if (traced_ > 0) comparison_.traceSimilarity = traceSum_ / static_cast<double>(traced_);
  }

  void runFreshInputs(std::uint64_t seed) {
    if (truthAlike_ < kWorthFreshInputs * compared_) return;
    for (const SideIndex side : kSides) {
      generation::Generator generator(seed, {});
      work_ = 0;
      for (std::size_t i = 0; i < kFreshInputs && work_ < kMostFreshWork; ++i) {
        Input input = generator.make(duel_[side].subject.shape(),
                                     i % 2 == 0 ? generation::Taste::Plain : generation::Taste::Any);
        duel_[side].subject.settle(input);
        meet(side, input);
      }
    }
  }

  void conclude() {
    comparison_.agreement = compared_ == 0 ? 0 : agreed_ / compared_;
    // Two functions that are never zero, or never the same way, are not alike as truth values.
    if (zeros_ == 0 || truthAlike_ < kNearlyAll * compared_) return;
    // Nor is it news if they mostly agree exactly.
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
  Encounter meet(SideIndex side, const Input& input) {
    const Encounter encounter = duel_.meet(side, input);
    work_ += duel_.run(0).call.work + duel_.run(1).call.work;
    if (encounter.meeting != Meeting::Agreed && encounter.meeting != Meeting::Differed) return encounter;
    const bool agreed = encounter.meeting == Meeting::Agreed;
    const bool hasOneResult =
        duel_.mapping().outputs.size() == 1 && duel_.run(0).call.returned() && duel_.run(1).call.returned();
    if (agreed) echoes_.noteAgreement();
    compared_ += 1;
    agreed_ += agreed;
    truthAlike_ += agreed || (hasOneResult && duel_.outputAgrees(0, Likeness::Truth));
    signAlike_ += agreed || (hasOneResult && duel_.outputAgrees(0, Likeness::Sign));
    if (!hasOneResult) return encounter;
    const std::array results = {&duel_.run(0).outputs[duel_.mapping().outputs[0][0]],
                                &duel_.run(1).outputs[duel_.mapping().outputs[0][1]]};
    if (!results[0]->isWhole() || !results[1]->isWhole()) return encounter;
    zeros_ += results[0]->bits == 0 && results[1]->bits == 0;
    negatives_ += results[0]->asWide() < 0 && results[1]->asWide() < 0;
    for (const SideIndex which : kSides) ++magnitudes_[which][results[which]->bits];
    return encounter;
  }

  void addSample() {
    auto& samples = comparison_.samples;
    if (samples.size() == kSamples) return;
    ShownCall shown = showMeeting(duel_);
    const auto isLike = [&](const ShownCall& other) { return other.outputs == shown.outputs; };
    if (std::none_of(samples.begin(), samples.end(), isLike)) samples.push_back(std::move(shown));
  }

  void addTraces() {
    const traces::Graph first = trace(duel_[0].subject, duel_.run(0).input);
    const traces::Graph second = trace(duel_[1].subject, duel_.run(1).input);
    if (first.empty() || second.empty()) return;
    traceSum_ += traces::similarity(first, second);
    ++traced_;
  }

  Duel& duel_;
  Comparison& comparison_;
  Echoes& echoes_;
  double inputJaccard_;
  double unmatchedOutputs_;
  // Counts of calls that both completed.
  double compared_ = 0;
  double agreed_ = 0;
  double truthAlike_ = 0;
  double signAlike_ = 0;
  double zeros_ = 0;
  double negatives_ = 0;
  std::array<std::map<std::uint64_t, int>, 2> magnitudes_;
  double traceSum_ = 0;
  std::size_t traced_ = 0;
  std::int64_t work_ = 0;
};

}  // namespace

ShownCall showMeeting(const Duel& duel) {
  return {{duel[0].showInput(duel.run(0)), duel[1].showInput(duel.run(1))},
          {duel[0].showOutput(duel.run(0)), duel[1].showOutput(duel.run(1))}};
}

void grade(Duel& duel, std::uint64_t seed, Comparison& comparison, Echoes& echoes) {
  Grader grader(duel, comparison, echoes);
  grader.runTests();
  grader.runFreshInputs(seed);
  grader.conclude();
}

}  // namespace saber::profiler
