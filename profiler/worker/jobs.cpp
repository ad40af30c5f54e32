#include "profiler/worker/jobs.h"

#include "core/wire.h"
#include "profiler/debugging/audition.h"
#include "profiler/debugging/turns.h"
#include "profiler/pairs/comparing.h"
#include "profiler/scenarios/hunt.h"
#include "profiler/study/exploration.h"
#include "profiler/study/rehearsal.h"
#include "profiler/study/studying.h"

namespace saber::profiler {
namespace {

Specimen specimenOf(Context& context, const Studied& studied) {
  return {context, studied.function, wire::decode<Notes>(studied.notes)};
}

Study answer(Context& context, const StudyJob& job) {
  return study(context, job.function, job.seed);
}

Scenarios answer(Context& context, const ScenarioJob& job) {
  return hunt(context, job);
}

std::vector<std::uint32_t> answer(Context& context, const RecordedBranchesJob& job) {
  return Rehearsal(context, job.function).branches();
}

Playback answer(Context& context, const PlaybackJob& job) {
  return play(context, job);
}

Compared answer(Context& context, const CompareJob& job) {
  Specimen first = specimenOf(context, job.pair[0]);
  Specimen second = specimenOf(context, job.pair[1]);
  return compare(first, second, job.seed, job.effort);
}

bool answer(Context& context, const ConfirmJob& job) {
  Specimen first = specimenOf(context, job.pair[0]);
  Specimen second = specimenOf(context, job.pair[1]);
  return confirm(first, second, job.claim);
}

std::uint64_t answer(Context& context, const MeasureJob& job) {
  Specimen specimen = specimenOf(context, job.subject);
  Exploration(specimen.subject, 0).runFor(job.calls);
  return specimen.subject.calls();
}

Audition answer(Context& context, const AuditionJob& job) {
  return audition(context, job);
}

std::vector<Turn> answer(Context& context, const TurnsJob& job) {
  return takeTurns(context, job);
}

}  // namespace

std::string perform(Context& context, const Job& job) {
  return std::visit([&](const auto& held) { return wire::encode(answer(context, held)); }, job);
}

}  // namespace saber::profiler
