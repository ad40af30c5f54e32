// A coverage-guided fuzzer whose inputs are sequences of API calls. It mutates sequences, runs them, and
// keeps those that take new branches. It is the base class of the two searches that generate tests (API
// exploration and branch search), which decide what to do with each run and when to stop.
#pragma once

#include <deque>

#include "profiler/sequences/sequence_mutator.h"
#include "profiler/study/search.h"

namespace saber::profiler::sequences {

class SequenceFuzzer {
public:
  // How the fuzzer divides its effort. The shares are in sixteenths.
  struct MutationWeights {
    std::size_t values;  // the share of mutations that change values; the others change steps
    // The share of work spent on replacing a call's input values with the values that the code compared them
    // to.
    std::int64_t operands;
    bool extends;  // whether new steps may always go after the last step, and not only now and then
  };

  struct CorpusEntry {
    CallSequence sequence;
    int energy = 0;  // how many more mutations it gets for being new
  };

  SequenceFuzzer(SequenceContext& shared, SequenceMutator& mutator, MutationWeights weights)
      : shared_(shared), mutator_(mutator), weights_(weights) {}
  virtual ~SequenceFuzzer() = default;

  // Adds a call with which newly generated sequences may end.
  void addRoot(StepKindId kind);
  // Runs a sequence from an earlier job. If it takes a new branch, it is kept without removing set-up steps.
  void resume(const CorpusEntry& entry);
  void runUntil(std::int64_t work);

protected:
  // Whether all new coverage of this step counts. For other steps only a new branch counts, and only once
  // `rewardsSetUp_` is set.
  virtual bool isOfInterest(const CallStep& step, const StepResult& result) const = 0;
  // Is called after each run, with the steps that did not run removed. Returns true if the sequence should be
  // mutated more often than others.
  virtual bool inspect(const CallSequence& sequence, const SequenceRunner& runner) = 0;
  virtual bool isDone() const = 0;

  SequenceContext& shared_;
  SequenceMutator& mutator_;
  std::deque<CorpusEntry> corpus_;
  // What the steps of interest have covered, counting only steps that completed.
  study::Features reached_{shared_.context.program};
  bool rewardsSetUp_ = false;

private:
  struct NewCoverage {
    std::size_t length = 0;  // how many steps are needed to get the new coverage
    std::vector<std::uint32_t> branches;
    bool fails = false;
  };

  NewCoverage newCoverageOf(const CallSequence& sequence, std::span<const StepResult> results);
  void attempt(CallSequence sequence, std::optional<int> energy = std::nullopt);
  void shorten(CallSequence& sequence, const NewCoverage& gain);
  void followOperands(const CallSequence& sequence);
  std::size_t pickFromCorpus();
  void mutate(std::size_t parent);
  bool isOver() const { return shared_.work >= deadline_ || isDone(); }

  MutationWeights weights_;
  std::vector<StepKindId> roots_;
  std::vector<StepKindId> untried_;
  std::vector<std::size_t> favourites_;
  std::deque<std::size_t> unobserved_;
  study::Features failing_{shared_.context.program};
  study::Features settingUp_{shared_.context.program};
  std::set<StepKindId> completed_;
  std::int64_t deadline_ = 0;
  std::int64_t workOnOperands_ = 0;
};

}  // namespace saber::profiler::sequences
