#include "profiler/debugging/candidate_outcomes.h"

#include "core/reason.h"
#include "core/wire.h"
#include "profiler/debugging/replacement_outputs.h"
#include "profiler/study/recorded_call_replay.h"

namespace saber::profiler::debugging {
namespace {

using namespace evidence;
using namespace pairs;
using namespace study;
using guards::Ending;
using Kind = CandidateOutcome::Kind;

// The same fuel as the replay of a recorded call gets.
constexpr std::int64_t kFuel = 3'000'000;

CallModel withAmpleFuel(const Studied& studied) {
  auto model = wire::decode<CallModel>(studied.model);
  model.plan.fuel = std::max(model.plan.fuel, kFuel);
  return model;
}

bool breaks(const execution::Call& call) {
  return call.faulted() ||
         (call.trouble == execution::Call::Trouble::None && call.ending == Ending::FailedAssertion);
}

// Whether the call shows the subject's real behaviour, and not only a limit of the worker.
bool isConclusive(const execution::Call& call, const RecordedCall& recorded) {
  if (call.trouble != execution::Call::Trouble::None) return false;
  const bool isEndless = call.ending == Ending::OutOfFuel || call.ending == Ending::OutOfMemory;
  return call.completed() || breaks(call) || call.ending == Ending::Overflowed ||
         (isEndless && !recorded.returned);
}

Kind judge(PairOutcome outcome, const execution::Call& subject, const execution::Call& candidate) {
  if (outcome == PairOutcome::Agreed || outcome == PairOutcome::UnmappedOutputVaried) return Kind::Same;
  if (candidate.completed()) return Kind::Differs;
  const bool endsAlike =
      candidate.trouble == execution::Call::Trouble::None && candidate.ending == subject.ending;
  if (endsAlike || (breaks(subject) && breaks(candidate))) return Kind::Same;
  return breaks(candidate) ? Kind::Fails : Kind::Declines;
}

CandidateOutcome outcomeOn(PairRunner& runner, const RecordedInput& recorded) {
  const PairOutcome outcome = runner.runBoth(0, recorded.input).outcome;
  const Run& own = runner.run(0);
  CandidateOutcome result;
  if (!isConclusive(own.call, recorded.source->call)) return result;
  result.example[0] = runner[0].record(own);

  Run theirs;
  if (!runner.carry(0, own, runner.mapping().inputs, theirs)) {
    result.kind = Kind::Declines;
    result.example[1].ending = {Cause::CannotTakeInput};
    return result;
  }
  result.example[1] = runner[1].record(theirs);
  result.kind = judge(outcome, own.call, theirs.call);
  if (result.kind != Kind::Differs) return result;
  try {
    result.outputs = replacementOutputs(runner);
  } catch (const Unsupported& error) {
    result.whyNoOutputs = error.reason;
  }
  return result;
}

}  // namespace

std::vector<CandidateOutcome> candidateOutcomes(execution::Context& context,
                                                const CandidateOutcomesJob& job) {
  PreparedFunction subject(context, job.pair[0].function, withAmpleFuel(job.pair[0]));
  PreparedFunction candidate(context, job.pair[1].function, withAmpleFuel(job.pair[1]));
  PairRunner runner(subject, candidate);
  runner.use(job.mapping);

  // A call that is marked as failing gives its input even if it does not reproduce, which may happen when it
  // has undefined behaviour.
  std::vector<TestCall> calls;
  for (const RecordedCall& call : job.calls) calls.push_back({.call = call, .isOfFailingTest = true});
  RecordedCallReplay replays(context, subject.harness.id(), std::move(calls));
  std::vector<CandidateOutcome> outcomes(job.calls.size());
  for (const RecordedInput& recorded : replays.inputsFor(subject.harness))
    outcomes[recorded.source - replays.calls().data()] = outcomeOn(runner, recorded);
  return outcomes;
}

}  // namespace saber::profiler::debugging
