#include "profiler/debugging/fix_search.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/reason.h"
#include "core/wire.h"
#include "profiler/pairs/grading.h"
#include "profiler/pairs/mapping_description.h"
#include "profiler/pairs/mapping_search.h"
#include "profiler/study/recorded_call_replay.h"

namespace saber::profiler::debugging {
namespace {

using namespace evidence;
using namespace pairs;
using namespace study;

// Limits for one candidate function. All 24 orders of four inputs can be graded, and all 6 of three can be
// kept.
constexpr std::size_t kMostMappingsGraded = 24;
constexpr std::size_t kMostMappingsKept = 6;
// A candidate may be this much slower than the subject on inputs larger than its own tests.
constexpr std::int64_t kFuelRatio = 4;

// Replaces the subject's tests by the recorded calls. The smallest come first, since mappings are searched on
// those.
void adoptAsTests(PreparedFunction& subject, std::vector<TestCall> calls) {
  RecordedCallReplay replays(subject.harness.context(), subject.harness.id(), std::move(calls));
  struct Test {
    execution::Input input;
    bool isLessRelevant;
  };
  std::map<std::pair<std::size_t, Hash>, Test> tests;
  Run run;
  for (const RecordedInput& recorded : replays.inputsFor(subject.harness)) {
    run.input = recorded.input;
    subject.run(run);
    if (!recorded.isFaithful || !run.call.completed()) continue;
    Test& test =
        tests.try_emplace({weight(run.input), hashValue(run.input)}, Test{run.input, true}).first->second;
    test.isLessRelevant &= recorded.source->isLessRelevant;
  }
  CallModel& model = subject.model;
  model.testInputs.clear();
  model.lessRelevantTestInputs.clear();
  model.plainTestInputs = 0;
  for (auto& [key, test] : tests) {
    if (test.isLessRelevant) model.lessRelevantTestInputs.push_back(model.testInputs.size());
    model.testInputs.push_back(std::move(test.input));
  }
}

std::size_t agreements(PairRunner& runner) {
  const std::vector<execution::Input>& tests = runner[0].model.testInputs;
  return std::ranges::count_if(tests, [&](const execution::Input& test) {
    return runner.runBoth(0, test).outcome == PairOutcome::Agreed;
  });
}

std::vector<FixCandidate> fixCandidatesIn(PreparedFunction& subject, PreparedFunction& candidate,
                                          std::uint64_t seed) {
  PairRunner runner(subject, candidate);
  MappingSearch search(runner);
  std::vector<FixCandidate> found;
  for (MappingSearch::Found& plausible : search.plausible()) {
    runner.use(std::move(plausible.mapping));
    Comparison comparison;
    describeMapping(runner, search.matcher(), comparison);
    if (comparison.inputs.empty() || comparison.outputs.empty()) continue;
    // An input that the candidate cannot take does not count against it, but it must agree on most inputs.
    comparison.agreed = agreements(runner);
    if (2 * comparison.agreed <= subject.model.testInputs.size()) continue;
    pairs::grade(runner, seed, comparison);
    comparison.likeness = Likeness::None;
    found.push_back({candidate.harness.id(), std::move(comparison)});
    if (found.size() == kMostMappingsGraded) break;
  }
  // Generated inputs only choose among mappings that the tests do not tell apart.
  const auto merit = [](const FixCandidate& candidate) {
    return std::tuple(candidate.comparison.sides[0].similaritySum, candidate.comparison.agreement);
  };
  std::ranges::stable_sort(found,
                           [&](const FixCandidate& a, const FixCandidate& b) { return merit(a) > merit(b); });
  found.resize(std::min(found.size(), kMostMappingsKept));
  return found;
}

}  // namespace

FixSearchResult fixSearch(execution::Context& context, const FixSearchJob& job) {
  PreparedFunction subject(context, job.subject.function, wire::decode<CallModel>(job.subject.model));
  adoptAsTests(subject, job.validCalls);
  FixSearchResult result{.validInputs = static_cast<std::uint32_t>(subject.model.testInputs.size())};
  if (result.validInputs == 0) return result;

  for (const Studied& studied : job.candidates) {
    auto model = wire::decode<CallModel>(studied.model);
    model.plan.fuel = std::max(model.plan.fuel, kFuelRatio * subject.model.plan.fuel);
    try {
      PreparedFunction candidate(context, studied.function, std::move(model));
      candidate.model.testInputs.clear();
      candidate.model.plainTestInputs = 0;
      for (FixCandidate& found : fixCandidatesIn(subject, candidate, job.seed))
        result.candidates.push_back(std::move(found));
      result.calls += candidate.harness.calls();
    } catch (const Unsupported&) {
      continue;  // it ran alone, but cannot be loaded beside the others
    }
  }
  result.calls += subject.harness.calls();
  return result;
}

}  // namespace saber::profiler::debugging
