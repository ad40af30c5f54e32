#include "profiler/study/studying.h"

#include <algorithm>

#include "core/reason.h"
#include "core/wire.h"
#include "profiler/study/dimensions.h"
#include "profiler/study/exploring.h"
#include "profiler/study/fingerprint.h"
#include "profiler/study/roles.h"

namespace saber::profiler::study {
namespace {

using namespace execution;

// The results of replaying recorded calls are kept even if the function's inputs cannot be generated.
CallModel exploreWithRecordings(Context& context, const evidence::StudyJob& job, evidence::Study& study) {
  const FunctionId function = job.function;
  RecordedCallReplay replays(context, function);
  CallModel model;
  try {
    Explored explored = explore(context, job, replays, study);
    model = std::move(explored.model);
    study.completed = explored.completed;
    study.branches = std::move(explored.branches);
    study.reach = explored.reach;
    if (study.completed == 0) study.skipped = {Cause::NoCallCompleted, {}, {explored.whyNoneCompleted}};
  } catch (const Unsupported& error) {
    study.skipped = error.reason;
  }
  study.replayed = replays.replayed();
  study.dropped = replays.dropped();
  for (const std::uint32_t branch : replays.branches()) {
    const std::uint32_t own = branch - context.program.firstBranch(function);
    if (own < study.branches.size()) study.branches[own] = true;
  }
  return model;
}

// Sets where the tests came from, and whether identical calls give different results.
void examineTests(PreparedFunction& prepared, evidence::Study& study) {
  Run first;
  Call second;
  for (const Input& test : prepared.model.testInputs) {
    first.input = test;
    prepared.run(first);
    ++study.origins[static_cast<std::size_t>(prepared.originOf(first))];
    prepared.harness.run(test, second, {.variant = 1});
    study.varies |= first.call.completed() && second.completed() && first.call.hash() != second.hash();
  }
}

Hash callFormOf(const Harness& harness) {
  CallPlan plan = harness.plan();
  if (plan.assumption == Assumption::Everything) return 0;
  plan.fuel = 0;
  for (GlobalUse& use : plan.globals) use.index = 0;
  Hash form = hashText(wire::encode(plan));
  for (std::size_t i = 0; i < harness.slots().size(); ++i) {
    if (harness.slots()[i].role == SlotRole::Global) form = hashText(harness.slots()[i].name, form);
  }
  return form;
}

}  // namespace

evidence::Study study(Context& context, const evidence::StudyJob& job) {
  const FunctionId function = job.function;
  const std::uint64_t seed = job.seed;
  evidence::Study study;
  study.branches.resize(context.program.function(function).branches.size());
  try {
    CallModel model = exploreWithRecordings(context, job, study);
    if (!study.analysed()) return study;
    PreparedFunction prepared(context, function, std::move(model));
    generation::Generator generator(seed, constantsOf(context.program, function));
    examineTests(prepared, study);
    learnOutputRoles(prepared, generator);
    learnInfluence(prepared, generator);
    study.callForm = callFormOf(prepared.harness);
    // Revisions are paired by name, and need nothing by which to find or score a likeness.
    if (!context.comparesRevisions()) {
      study.fingerprint = takeFingerprint(prepared);
      findTraces(prepared, study);
      // Assumed objects have no values to transform.
      if (prepared.harness.plan().assumption != Assumption::Everything) findProperties(prepared, seed, study);
    }
    study.calls += prepared.harness.calls();
    study.work += prepared.harness.work();
    study.model = wire::encode(prepared.model);
  } catch (const Unsupported& error) {
    study.skipped = error.reason;
  }
  return study;
}

}  // namespace saber::profiler::study
