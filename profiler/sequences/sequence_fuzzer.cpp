#include "profiler/sequences/sequence_fuzzer.h"

#include <algorithm>

namespace saber::profiler::sequences {
namespace {

constexpr std::size_t kShares = 16;
constexpr std::size_t kFirstTriesOfARoot = 12;
constexpr int kMutationsPerPick = 16;
constexpr int kBaseEnergy = 32;
constexpr int kEnergyPerBranch = 8;
constexpr int kMaxEnergy = 320;
constexpr std::size_t kMaxCorpusSize = 4096;
constexpr std::size_t kReobserveInterval = 24;
constexpr int kAttemptsPerObservation = 300;
constexpr std::int64_t kWorkPerObservation = 600'000;

}  // namespace

void SequenceFuzzer::addRoot(StepKindId kind) {
  roots_.push_back(kind);
  untried_.insert(untried_.begin(), kFirstTriesOfARoot, kind);
}

SequenceFuzzer::NewCoverage SequenceFuzzer::newCoverageOf(const CallSequence& sequence,
                                                          std::span<const StepResult> results) {
  NewCoverage gain;
  const auto note = [&](study::Features& features, std::size_t step, std::size_t length,
                        study::Novelty least) {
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
      if (rewardsSetUp_ && interesting > 0) note(settingUp_, i, interesting, study::Novelty::Branch);
    } else if (results[i].completed) {
      interesting = std::max(interesting, i + 1);
      failing_.add(results[i].branches);
      note(reached_, i, i + 1, study::Novelty::Count);
      if (completed_.insert(sequence[i].kind).second) gain.length = std::max(gain.length, i + 1);
    } else {
      gain.fails = note(failing_, i, i + 1, study::Novelty::Branch);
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

void SequenceFuzzer::attempt(CallSequence sequence, std::optional<int> energy) {
  SequenceRunner runner(shared_, sequence);
  std::vector<bool> ran;
  for (const StepResult& result : runner.results) ran.push_back(result.ran);
  if (std::erase_if(runner.results, [](const StepResult& result) { return !result.ran; }) > 0)
    sequence = filtered(sequence, std::move(ran));
  if (sequence.empty()) return;
  const NewCoverage gain = newCoverageOf(sequence, runner.results);
  const bool isPromising = inspect(sequence, runner);
  if (gain.length == 0 || (gain.branches.empty() && corpus_.size() >= kMaxCorpusSize))
    return mutator_.learn(sequence, runner.results, false);

  sequence.resize(gain.length);
  if (!gain.branches.empty()) {
    if (!energy) shorten(sequence, gain);
    mutator_.learn(sequence, SequenceRunner(shared_, sequence).results, true);
    unobserved_.push_back(corpus_.size());
  }
  if (isPromising) favourites_.push_back(corpus_.size());
  const int branches = static_cast<int>(gain.branches.size());
  const int owed = branches == 0 ? 0 : std::min(kBaseEnergy + kEnergyPerBranch * branches, kMaxEnergy);
  corpus_.push_back({std::move(sequence), energy.value_or(owed)});
}

void SequenceFuzzer::resume(const CorpusEntry& entry) {
  if (shared_.catalog.prepare(entry.sequence)) attempt(entry.sequence, entry.energy);
}

void SequenceFuzzer::followOperands(const CallSequence& sequence) {
  const std::int64_t start = shared_.work;
  study::OperandLog log;
  const SequenceRunner observed(shared_, sequence, {.observer = &log});
  mutator_.random().shuffle(log.operands.integers);
  int left = kAttemptsPerObservation;
  generation::replaceOperands(valuesOf(sequence), shared_.catalog.shapeOf(sequence), log.operands,
                              [&](Value& values) {
                                attempt(withValues(sequence, values));
                                return --left > 0 && shared_.work < start + kWorkPerObservation && !isDone();
                              });
  workOnOperands_ += shared_.work - start;
}

std::size_t SequenceFuzzer::pickFromCorpus() {
  Random& random = mutator_.random();
  const auto highest = std::ranges::max_element(corpus_, {}, &CorpusEntry::energy);
  if (highest->energy > 0 && !random.oneIn(4)) return highest - corpus_.begin();
  // Sequences that were added later reach deeper into the code, so they are picked more often.
  const auto late = [&](std::size_t count) { return std::max(random.below(count), random.below(count)); };
  return !favourites_.empty() && !random.oneIn(3) ? favourites_[late(favourites_.size())]
                                                  : late(corpus_.size());
}

void SequenceFuzzer::mutate(std::size_t parent) {
  Random& random = mutator_.random();
  corpus_[parent].energy = std::max(corpus_[parent].energy - kMutationsPerPick, 0);
  for (int i = 0; i < kMutationsPerPick && !isOver(); ++i) {
    CallSequence sequence = corpus_[parent].sequence;
    do {
      if (random.below(kShares) < weights_.values) {
        mutator_.changeValues(sequence);
      } else if (!roots_.empty() && random.oneIn(kShares)) {
        mutator_.append(sequence, random.pick(roots_));
      } else {
        mutator_.changeSteps(sequence, sequence.size() - !(weights_.extends || random.oneIn(4)),
                             random.pick(corpus_).sequence);
      }
    } while (random.oneIn(weights_.extends ? 2 : 3));
    attempt(std::move(sequence));
  }
}

void SequenceFuzzer::runUntil(std::int64_t work) {
  Random& random = mutator_.random();
  const auto startFrom = [&](StepKindId root) {
    CallSequence sequence;
    mutator_.append(sequence, root);
    attempt(std::move(sequence));
  };
  deadline_ = work;
  for (; !untried_.empty() && !isDone(); untried_.pop_back()) startFrom(untried_.back());
  while (!isOver() && !(roots_.empty() && corpus_.empty())) {
    for (int i = 0; i < 2 && !roots_.empty(); ++i) startFrom(random.pick(roots_));
    if (corpus_.empty()) continue;
    if (workOnOperands_ * static_cast<std::int64_t>(kShares) < shared_.work * weights_.operands) {
      if (!unobserved_.empty()) {
        const std::size_t next = unobserved_.front();
        unobserved_.pop_front();
        followOperands(corpus_[next].sequence);
      } else if (random.oneIn(kReobserveInterval)) {
        followOperands(corpus_[pickFromCorpus()].sequence);
      }
    }
    mutate(pickFromCorpus());
  }
}

}  // namespace saber::profiler::sequences
