#include "profiler/debugging/turns.h"

#include "core/error.h"
#include "core/wire.h"
#include "profiler/debugging/borrowed_outputs.h"
#include "profiler/study/rehearsal.h"

namespace saber::profiler {
namespace {

using guards::Ending;
using Showing = Turn::Showing;

// As much as a replay gets.
constexpr std::int64_t kFuel = 3'000'000;

Notes withAmpleFuel(const Studied& studied) {
  auto notes = wire::decode<Notes>(studied.notes);
  notes.plan.fuel = std::max(notes.plan.fuel, kFuel);
  return notes;
}

bool breaks(const Call& call) {
  return call.faulted() || (call.trouble == Call::Trouble::None && call.ending == Ending::FailedAssertion);
}

// Whether the worker saw what the subject does, and not only the limits of a worker.
bool isTelling(const Call& call, const RecordedCall& recorded) {
  if (call.trouble != Call::Trouble::None) return false;
  const bool isEndless = call.ending == Ending::OutOfFuel || call.ending == Ending::OutOfMemory;
  return call.completed() || breaks(call) || call.ending == Ending::Overflowed ||
         (isEndless && !recorded.returned);
}

Showing judge(Meeting meeting, const Call& subject, const Call& understudy) {
  if (meeting == Meeting::Agreed || meeting == Meeting::OutputAwoke) return Showing::Same;
  if (understudy.completed()) return Showing::Differs;
  const bool endsAlike = understudy.trouble == Call::Trouble::None && understudy.ending == subject.ending;
  if (endsAlike || (breaks(subject) && breaks(understudy))) return Showing::Same;
  return breaks(understudy) ? Showing::Fails : Showing::Declines;
}

Turn takeTurn(Duel& duel, const RecordedInput& recorded) {
  const Meeting meeting = duel.meet(0, recorded.input).meeting;
  const Run& own = duel.run(0);
  Turn turn;
  if (!isTelling(own.call, recorded.source->call)) return turn;
  turn.shown.inputs[0] = duel[0].showInput(own);
  turn.shown.outputs[0] = duel[0].showOutput(own);

  Run theirs;
  if (!duel.carry(0, own, duel.mapping().inputs, theirs)) {
    turn.showing = Showing::Declines;
    turn.shown.outputs[1] = "cannot take this input";
    return turn;
  }
  turn.shown.inputs[1] = duel[1].showInput(theirs);
  turn.shown.outputs[1] = duel[1].showOutput(theirs);
  turn.showing = judge(meeting, own.call, theirs.call);
  if (turn.showing != Showing::Differs) return turn;
  try {
    turn.outputs = borrowedOutputs(duel);
  } catch (const Unsupported& reason) {
    turn.whyNoOutputs = reason.what();
  }
  return turn;
}

}  // namespace

std::vector<Turn> takeTurns(Context& context, const TurnsJob& job) {
  Specimen subject(context, job.pair[0].function, withAmpleFuel(job.pair[0]));
  Specimen understudy(context, job.pair[1].function, withAmpleFuel(job.pair[1]));
  Duel duel(subject, understudy);
  duel.use(wire::decode<Mapping>(job.mapping));

  // So marked, a call gives its input even if it does not replay, as one with undefined behaviour may not.
  std::vector<Testified> calls;
  for (const RecordedCall& call : job.calls) calls.push_back({.call = call, .isOfFailingTest = true});
  Rehearsal rehearsal(context, subject.subject.id(), std::move(calls));
  std::vector<Turn> turns(job.calls.size());
  for (const RecordedInput& recorded : rehearsal.inputsFor(subject.subject))
    turns[recorded.source - rehearsal.calls().data()] = takeTurn(duel, recorded);
  return turns;
}

}  // namespace saber::profiler
