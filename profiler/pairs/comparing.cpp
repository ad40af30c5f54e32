#include "profiler/pairs/comparing.h"

#include <set>

#include "core/assign.h"
#include "core/wire.h"
#include "generation/shrink.h"
#include "profiler/pairs/conditions.h"
#include "profiler/pairs/examples.h"
#include "profiler/pairs/exhaustion.h"
#include "profiler/pairs/grading.h"
#include "profiler/pairs/hard_inputs.h"
#include "profiler/pairs/mapping_description.h"
#include "profiler/pairs/mapping_search.h"
#include "profiler/pairs/refutation.h"
#include "profiler/pairs/revision_mapping.h"
#include "profiler/pairs/seed_inputs.h"
#include "profiler/pairs/swaps.h"
#include "profiler/pairs/unlike_objects.h"

namespace saber::profiler::pairs {
namespace {

using namespace evidence;
using namespace study;

// Symmetric inputs make many mappings agree on the first samples; each round rules out at least one.
constexpr int kMostRounds = 10;
constexpr int kMostAssumedRounds = 4;
constexpr std::int64_t kShrinkingWork = 3'000'000;  // for each function
constexpr std::int64_t kShrinkingAssumedWork = 60'000;

SidedInput shrunk(PairRunner& runner, const Difference& difference, Likeness likeness = Likeness::None) {
  SidedInput found = difference.input;
  const execution::Harness& harness = runner[found.side].harness;
  runner.runBoth(found, likeness);
  const bool isAssumed = runner.wasAssumed(found.side);
  if (harness.assumes()) found.input = runner.run(found.side).input;
  const std::int64_t work =
      harness.assumes() ? kShrinkingAssumedWork : kShrinkingWork + workToShorten(runner);
  const std::array allowances = {execution::WorkBudget(runner[0].harness, work),
                                 execution::WorkBudget(runner[1].harness, work)};
  const auto minimise = [&](auto part) {
    execution::Input value = part(found);
    SidedInput tried = found;
    generation::shrink(value, harness.shape(), [&](execution::Input& candidate) {
      if (std::ranges::any_of(allowances, &execution::WorkBudget::isSpent)) return false;
      harness.tieLengths(candidate);
      assign(part(tried), candidate);
      return runner.runBoth(tried, likeness) == difference.result &&
             (isAssumed || !runner.wasAssumed(found.side)) &&
             runner.repeats(tried, difference.result, likeness);
    });
    part(found) = std::move(value);
  };
  for (std::size_t i = found.circumstances.earlierInputs.size(); i-- > 0;) {
    SidedInput shorter = found;
    shorter.circumstances.earlierInputs.erase(shorter.circumstances.earlierInputs.begin() +
                                              static_cast<std::ptrdiff_t>(i));
    if (runner.runBoth(shorter, likeness) == difference.result) found = std::move(shorter);
  }
  minimise([](SidedInput& whole) -> Value& { return whole.input; });
  for (std::size_t i = 0; i < found.circumstances.earlierInputs.size(); ++i)
    minimise([i](SidedInput& whole) -> Value& { return whole.circumstances.earlierInputs[i]; });
  runner.runBoth(found, likeness);
  return found;
}

std::uint32_t fewestAnswers(const Comparison& comparison) {
  std::vector<StoredExample> examples = comparison.samples;
  if (comparison.witness) examples.push_back(*comparison.witness);
  std::array<std::set<Hash>, 2> answers;
  for (const StoredExample& stored : examples) {
    const Example example = stored.decode();
    for (const SideIndex side : kSides) answers[side].insert(hashOfOutputs(example[side]));
  }
  return std::min(answers[0].size(), answers[1].size());
}

class Comparer {
public:
  Comparer(PreparedFunction& first, PreparedFunction& second, const CompareJob& job)
      : runner_(first, second),
        search_(runner_),
        job_(job),
        seeds_(ordinaryInputs(runner_, job.seedInputs)),
        fixedMapping_(job.mapping) {
    if (runner_.comparesRevisions()) fixedMapping_ = mapRevisions(runner_);
    for (const SidedInput& input : seeds_) search_.addSample(input);
  }

  Comparison run() {
    const bool isMapped = refuteMappings();
    Comparison& comparison = result_;
    describeMapping(runner_, search_.matcher(), comparison);
    const bool lacksOutputs = comparison.outputs.empty() && !comparison.whole();
    const bool lacksInputs = comparison.inputs.empty() && (!comparison.whole() || comparison.outputs.empty());
    if (!isMapped || lacksInputs || lacksOutputs) {
      const auto failure = lacksInputs ? MappingFailure::NoInputsPaired : MappingFailure::NoOutputsPaired;
      comparison = {.failure = failure, .sides = std::move(comparison.sides)};
    } else {
      refutation_->report(comparison);
      if (difference_) runner_.runBoth(difference_->input);
      const bool hasUnlikeObjects = difference_ && noteUnlikeObjects(runner_, comparison);
      const bool seeksCondition = difference_ && comparison.whole() && job_.effort != Effort::Tests &&
                                  (!runner_.assumesEverything() || runner_.comparesRevisions());
      std::vector<Observation> observations;
      const Grade graded = grade(runner_, job_.seed, comparison, seeksCondition ? &observations : nullptr);
      if (hasUnlikeObjects) {
        comparison.likeness = Likeness::None;
      } else {
        addExamples();
      }
      comparison.fewestAnswers = fewestAnswers(comparison);
      // The search stopped at the difference, perhaps before it saw much agreement.
      if (comparison.witness) {
        comparison.beyondChance = graded.beyondChance;
        for (const SideIndex side : kSides) comparison.sides[side].shared = graded.shared[side];
      }
      if (comparison.witness && seeksCondition) explainWitness(std::move(observations));
      if (comparison.searched && comparison.whole() && !comparison.unstable && agreeOnEveryInput(runner_))
        comparison.proof = {Proof::Kind::Exhaustive};
    }
    comparison.calls = runner_[0].harness.calls() + runner_[1].harness.calls();
    return std::move(result_);
  }

private:
  // Tries to refute one mapping after another, and leaves the runner with the best. False if there is none.
  bool refuteMappings() {
    for (int round = 0; round < (runner_.assumesEverything() ? kMostAssumedRounds : kMostRounds); ++round) {
      const auto found = fixedMapping_ ? MappingSearch::Found{*fixedMapping_} : search_.best();
      if (!found) return useDeclaredOrder();
      const bool wasRefuted = difference_ && difference_->result.outcome == PairOutcome::Differed &&
                              found->mapping == runner_.mapping();
      if (wasRefuted) break;
      runner_.use(found->mapping);

      difference_ =
          refutation_.emplace(runner_, job_.seed, Likeness::None, effortForMapping(), job_.goals).run(seeds_);
      if (!difference_) break;
      if (difference_->result.outcome == PairOutcome::UnmappedOutputVaried) {
        runner_[difference_->result.side].model.outputs[difference_->result.output].role =
            OutputRole::Informative;
      } else if (found->missed > 0) {
        break;  // no other mapping agrees on the samples either
      }
      if (difference_->input.circumstances != Circumstances{}) break;
      search_.addSample(difference_->input);
    }
    return true;
  }

  bool useDeclaredOrder() {
    Mapping mapping;
    InputMatcher(runner_).forEach([&](std::span<const PortPair> links) {
      return mapping.inputs.assign(links.begin(), links.end()), false;
    });
    for (std::uint32_t i = 0; i < runner_[0].outputs.size(); ++i) {
      for (std::uint32_t j = 0; j < runner_[1].outputs.size(); ++j) {
        const bool isFree = !pairWith(mapping.outputs, 0, i) && !pairWith(mapping.outputs, 1, j);
        if (isFree && areComparable(runner_[0].outputs[i], runner_[1].outputs[j]))
          mapping.outputs.push_back({i, j});
      }
    }
    runner_.use(std::move(mapping));
    return false;
  }

  Effort effortForMapping() const {
    const auto isInformative = [&](SideIndex side) {
      const auto& model = runner_[side].model.outputs;
      return std::ranges::any_of(
          model, [](const OutputModel& output) { return output.role == OutputRole::Informative; });
    };
    // A mapping that pairs no outputs can be neither confirmed nor refuted by results.
    if (runner_.mapping().outputs.empty() && (isInformative(0) || isInformative(1))) return Effort::Tests;
    Comparison described;
    describeMapping(runner_, search_.matcher(), described);
    return job_.effort == Effort::Usual && !described.whole() ? Effort::Short : job_.effort;
  }

  void explainWitness(std::vector<Observation> observations) {
    const SidedInput witness = result_.witnessInput.decode();
    result_.swap = findSwap(runner_, witness);
    if (result_.swap || witness.circumstances != Circumstances{} ||
        runner_.runBoth(witness).outcome != PairOutcome::Differed)
      return;
    observations.push_back(observe(runner_, witness.side, false));
    result_.agreeWhen = findCondition(runner_, std::move(observations), job_.seed,
                                      [&](const Difference& difference) { shrunk(runner_, difference); });
  }

  void addExamples() {
    Comparison& comparison = result_;
    for (const Difference& caveat : refutation_->caveats()) {
      std::vector<Caveat>& caveats = comparison.sides[caveat.result.side].caveats;
      // Beside a witness, only a fault is worth the time.
      if ((difference_ && caveat.result.caveat != CaveatKind::Fault && !runner_.comparesRevisions()) ||
          std::ranges::count(caveats, caveat.result.caveat, &Caveat::kind) > 0)
        continue;
      const wire::Encoded input(shrunk(runner_, caveat));
      caveats.push_back({*caveat.result.caveat, StoredExample(exampleOf(runner_)), input});
    }
    for (const SideIndex side : kSides) {
      const std::optional<Difference>& extra = refutation_->extraInput(side);
      if (!extra || difference_) continue;
      shrunk(runner_, *extra);
      comparison.sides[side].extraInput.emplace(exampleOf(runner_));
    }
    if (!difference_ || difference_->result.outcome != PairOutcome::Differed) {
      comparison.likeness = Likeness::None;
      return;
    }
    comparison.witnessInput = wire::Encoded(shrunk(runner_, *difference_));
    comparison.isWitnessAssumed = runner_.wasAssumed(difference_->input.side);
    comparison.witness.emplace(exampleOf(runner_));
    if (runner_.comparesRevisions()) comparison.likeness = Likeness::None;
    if (comparison.likeness == Likeness::None) return;
    const auto deeper = Refutation(runner_, job_.seed, comparison.likeness, job_.effort).run();
    if (!deeper || deeper->result.outcome != PairOutcome::Differed) return;
    shrunk(runner_, *deeper, comparison.likeness);
    comparison.deeperWitness.emplace(exampleOf(runner_));
  }

  PairRunner runner_;
  MappingSearch search_;
  const CompareJob& job_;
  std::vector<SidedInput> seeds_;
  std::optional<Mapping> fixedMapping_;
  std::optional<Refutation> refutation_;
  std::optional<Difference> difference_;
  Comparison result_;
};

}  // namespace

Comparison compare(PreparedFunction& first, PreparedFunction& second, const CompareJob& job) {
  return Comparer(first, second, job).run();
}

bool confirm(PreparedFunction& first, PreparedFunction& second, const ConfirmJob& job) {
  PairRunner runner(first, second);
  runner.use(runner.comparesRevisions() ? mapRevisions(runner) : job.mapping);
  return runner.repeats(job.witness, {PairOutcome::Differed});
}

}  // namespace saber::profiler::pairs
