#include "profiler/sequences/sequence_fuzzer.h"

#include <algorithm>

namespace saber::profiler::sequences {
namespace {

using study::Novelty;

constexpr std::size_t kShares = 16;
constexpr std::size_t kFirstTriesOfARoot = 12;
constexpr int kRoundLength = 18;
constexpr int kBaseEnergy = 32;
constexpr int kEnergyPerBranch = 8;
constexpr int kMaxEnergy = 320;
constexpr std::size_t kMaxCorpusSize = 4096;
constexpr std::int64_t kWorkPerObservation = 600'000;

}  // namespace

SequenceFuzzer::SequenceFuzzer(SequenceContext& shared, SequenceMutator& mutator, MutationWeights weights)
    : shared_(shared), mutator_(mutator), loop_(*this, mutator.random(), kMaxCorpusSize), weights_(weights) {}

void SequenceFuzzer::addRoot(StepKindId kind) {
  roots_.push_back(kind);
  untried_.insert(untried_.begin(), kFirstTriesOfARoot, kind);
}

SequenceFuzzer::NewCoverage SequenceFuzzer::newCoverageOf(const CallSequence& sequence,
                                                          std::span<const StepResult> results) {
  NewCoverage gain;
  const auto note = [&](study::Features& features, std::size_t step, std::size_t length, Novelty least) {
    const std::size_t known = features.branches().size();
    if (features.add(results[step].branches) < least) return false;
    gain.branches.insert(gain.branches.end(), features.branches().begin() + known, features.branches().end());
    gain.length = std::max(gain.length, length);
    return true;
  };
  std::size_t interesting = 0;  // the number of steps up to the last step of interest
  for (std::size_t i = sequence.size(); i-- > 0;) {
    if (!isOfInterest(sequence[i], results[i])) {
      // A set-up step that puts an object into a new state may lead to new branches, even if no later step
      // shows that yet.
      if (rewardsSetUp_ && interesting > 0) note(settingUp_, i, interesting, Novelty::Branch);
    } else if (results[i].completed) {
      interesting = std::max(interesting, i + 1);
      failing_.add(results[i].branches);
      note(reached_, i, i + 1, Novelty::Count);
      if (completed_.insert(sequence[i].kind).second) gain.length = std::max(gain.length, i + 1);
    } else {
      gain.fails = note(failing_, i, i + 1, Novelty::Branch);
    }
  }
  return gain;
}

void SequenceFuzzer::shorten(CallSequence& sequence, const NewCoverage& gain) {
  for (std::size_t i = sequence.size() - 1; i-- > 0;) {
    CallSequence shorter = without(sequence, i);
    if (shorter.empty() || shorter.back().kind != sequence.back().kind) continue;
    const SequenceRunner runner(shared_, shorter);
    if (!runner.results.back().ran || (!gain.fails && !runner.ranFully())) continue;
    const auto isTaken = [&](std::uint32_t branch) {
      return std::ranges::any_of(runner.results, [&](const StepResult& result) {
        return std::ranges::count(result.branches, branch, &execution::BranchHits::branch) > 0;
      });
    };
    if (!std::ranges::all_of(gain.branches, isTaken)) continue;
    sequence = std::move(shorter);
    i = std::min(i, sequence.size() - 1);
  }
}

study::Merit SequenceFuzzer::runAndJudge(CallSequence& sequence, bool shortensSetUp) {
  SequenceRunner runner(shared_, sequence);
  std::vector<bool> ran;
  for (const StepResult& result : runner.results) ran.push_back(result.ran);
  if (std::erase_if(runner.results, [](const StepResult& result) { return !result.ran; }) > 0)
    sequence = filtered(sequence, std::move(ran));
  if (sequence.empty()) return {};
  const NewCoverage gain = newCoverageOf(sequence, runner.results);
  const bool isPromising = inspect(sequence, runner);
  if (gain.branches.empty()) mutator_.learn(sequence, runner.results, false);
  if (gain.length == 0) return {};
  sequence.resize(gain.length);
  if (gain.branches.empty()) return {Novelty::Count, isPromising};

  if (shortensSetUp) shorten(sequence, gain);
  mutator_.learn(sequence, SequenceRunner(shared_, sequence).results, true);
  const int energy = kBaseEnergy + kEnergyPerBranch * static_cast<int>(gain.branches.size());
  return {.novelty = isPromising ? Novelty::Goal : Novelty::Branch, .energy = std::min(energy, kMaxEnergy)};
}

void SequenceFuzzer::resume(CallSequence sequence, int energy) {
  if (!shared_.catalog.prepare(sequence)) return;
  study::Merit merit = runAndJudge(sequence, false);
  merit.energy = energy;
  if (merit.novelty != Novelty::None) loop_.keep(sequence, merit);
}

void SequenceFuzzer::observe(const CallSequence& sequence, study::OperandLog& log) {
  const std::int64_t start = shared_.work;
  const SequenceRunner observed(shared_, sequence, {.observer = &log});
  workOnOperands_ += shared_.work - start;
}

void SequenceFuzzer::replaceOperands(const CallSequence& sequence, const generation::Operands& operands,
                                     FunctionRef<bool(CallSequence&)> attempt) {
  const std::int64_t start = shared_.work;
  generation::replaceOperands(valuesOf(sequence), shared_.catalog.shapeOf(sequence), operands,
                              [&](Value& values) {
                                CallSequence neighbour = withValues(sequence, values);
                                return attempt(neighbour) && shared_.work < start + kWorkPerObservation;
                              });
  workOnOperands_ += shared_.work - start;
}

bool SequenceFuzzer::canAffordOperands() const {
  return workOnOperands_ * static_cast<std::int64_t>(kShares) < shared_.work * weights_.operands;
}

int SequenceFuzzer::roundLength(const CallSequence& /*parent*/) const {
  return kRoundLength;
}

void SequenceFuzzer::generate(CallSequence& sequence) {
  sequence.clear();
  if (!roots_.empty()) mutator_.append(sequence, mutator_.random().pick(roots_));
}

void SequenceFuzzer::mutate(CallSequence& child, const CallSequence& parent) {
  Random& random = mutator_.random();
  child = parent;
  do {
    if (random.below(kShares) < weights_.values) {
      mutator_.changeValues(child);
    } else if (!roots_.empty() && random.oneIn(kShares)) {
      mutator_.append(child, random.pick(roots_));
    } else {
      mutator_.changeSteps(child, child.size() - !(weights_.extends || random.oneIn(4)),
                           random.pick(loop_.corpus()).input);
    }
  } while (random.oneIn(weights_.extends ? 2 : 3));
}

void SequenceFuzzer::runUntil(std::int64_t work) {
  deadline_ = work;
  for (; !untried_.empty() && !isDone(); untried_.pop_back()) {
    CallSequence sequence;
    mutator_.append(sequence, untried_.back());
    loop_.offer(sequence);
  }
  while (!isOver() && !(roots_.empty() && loop_.corpus().empty())) loop_.step();
}

}  // namespace saber::profiler::sequences
