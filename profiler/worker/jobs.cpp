#include "profiler/worker/jobs.h"

#include "core/wire.h"
#include "profiler/debugging/candidate_outcomes.h"
#include "profiler/debugging/fix_search.h"
#include "profiler/pairs/comparing.h"
#include "profiler/pairs/revision_mapping.h"
#include "profiler/sequences/test_search.h"
#include "profiler/study/exploration.h"
#include "profiler/study/harvesting.h"
#include "profiler/study/recorded_call_replay.h"
#include "profiler/study/studying.h"
#include "profiler/witnesses/witness_tests.h"

namespace saber::profiler::worker {
namespace {

using namespace evidence;
using namespace study;
using execution::Context;

PreparedFunction prepare(Context& context, const Studied& studied) {
  return {context, studied.function, wire::decode<CallModel>(studied.model)};
}

std::array<PreparedFunction, 2> prepare(Context& context, const std::array<Studied, 2>& pair) {
  std::array models{wire::decode<CallModel>(pair[0].model), wire::decode<CallModel>(pair[1].model)};
  if (context.comparesRevisions())
    pairs::alignRevisions(context.program, {pair[0].function, pair[1].function}, models);
  return {PreparedFunction(context, pair[0].function, std::move(models[0])),
          PreparedFunction(context, pair[1].function, std::move(models[1]))};
}

Study answer(Context& context, const StudyJob& job) {
  return study::study(context, job);
}

std::vector<HarvestedInput> answer(Context& context, const HarvestJob& job) {
  return harvest(context, job);
}

TestSearchResult answer(Context& context, const TestSearchJob& job) {
  return sequences::searchTests(context, job);
}

std::vector<std::uint32_t> answer(Context& context, const RecordedBranchesJob& job) {
  return RecordedCallReplay(context, job.function).branches();
}

TestOutput answer(Context& context, const RunTestJob& job) {
  return sequences::runTest(context, job);
}

Comparison answer(Context& context, const CompareJob& job) {
  auto [first, second] = prepare(context, job.pair);
  return pairs::compare(first, second, job);
}

bool answer(Context& context, const ConfirmJob& job) {
  auto [first, second] = prepare(context, job.pair);
  return pairs::confirm(first, second, job);
}

WitnessTestJob::Answer answer(Context& context, const WitnessTestJob& job) {
  auto [first, second] = prepare(context, job.pair);
  return witnesses::writeTests(first, second, job);
}

std::uint64_t answer(Context& context, const MeasureJob& job) {
  PreparedFunction prepared = prepare(context, job.subject);
  Exploration(prepared.harness, 0).runFor(job.calls);
  return prepared.harness.calls();
}

FixSearchResult answer(Context& context, const FixSearchJob& job) {
  return debugging::fixSearch(context, job);
}

std::vector<CandidateOutcome> answer(Context& context, const CandidateOutcomesJob& job) {
  return debugging::candidateOutcomes(context, job);
}

}  // namespace

std::string perform(Context& context, const Job& job) {
  return std::visit(
      [&]<class Kind>(const Kind& held) {
        return wire::encode<typename Kind::Answer>(answer(context, held));
      },
      job);
}

}  // namespace saber::profiler::worker
