// A coverage-guided search whose inputs are sequences of API calls. It tells a SearchLoop how to make, run
// and judge a sequence. It is the base class of the two searches that generate tests (API exploration and
// branch search), which decide what to do with each run and when to stop.
#pragma once

#include "profiler/sequences/sequence_mutator.h"
#include "profiler/study/search.h"

namespace saber::profiler::sequences {

class SequenceFuzzer : private study::InputKind<CallSequence> {
public:
  // How the fuzzer divides its effort. The shares are in sixteenths.
  struct MutationWeights {
    std::size_t values;  // the share of mutations that change values; the others change steps
    // The share of work spent on replacing a call's input values with the values that the code compared them
    // to.
    std::int64_t operands;
    bool extends;  // whether new steps may always go after the last step, and not only now and then
  };

  SequenceFuzzer(SequenceContext& shared, SequenceMutator& mutator, MutationWeights weights);

  // Adds a call with which newly generated sequences may end.
  void addRoot(StepKindId kind);
  // Runs a sequence from an earlier job. If it takes a new branch, it is kept without removing set-up steps.
  void resume(CallSequence sequence, int energy);
  // Searches until it is done, or until SequenceContext::work reaches `work`.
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
  study::SearchLoop<CallSequence> loop_;
  // What the steps of interest have covered, counting only steps that completed.
  study::Features reached_{shared_.context.program};
  bool rewardsSetUp_ = false;

private:
  struct NewCoverage {
    std::size_t length = 0;  // how many steps are needed to get the new coverage
    std::vector<std::uint32_t> branches;
    bool fails = false;
  };

  study::Merit attempt(CallSequence& sequence) final { return runAndJudge(sequence, true); }
  void observe(const CallSequence& sequence, study::OperandLog& log) final;
  bool isOver() const final { return shared_.work >= deadline_ || isDone(); }
  void generate(CallSequence& sequence) final;
  void mutate(CallSequence& child, const CallSequence& parent) final;
  int roundLength(const CallSequence& parent) const final;
  void replaceOperands(const CallSequence& sequence, const generation::Operands& operands,
                       FunctionRef<bool(CallSequence&)> attempt) final;
  bool canAffordOperands() const final;

  // Runs the sequence, and removes the steps that its new coverage does not need.
  study::Merit runAndJudge(CallSequence& sequence, bool shortensSetUp);
  NewCoverage newCoverageOf(const CallSequence& sequence, std::span<const StepResult> results);
  void shorten(CallSequence& sequence, const NewCoverage& gain);

  MutationWeights weights_;
  std::vector<StepKindId> roots_;
  std::vector<StepKindId> untried_;
  study::Features failing_{shared_.context.program};
  study::Features settingUp_{shared_.context.program};
  std::set<StepKindId> completed_;
  std::int64_t deadline_ = 0;
  std::int64_t workOnOperands_ = 0;
};

}  // namespace saber::profiler::sequences
