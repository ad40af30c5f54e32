#include "profiler/study/studying.h"

#include <algorithm>

#include "core/reason.h"
#include "core/wire.h"
#include "profiler/study/dimensions.h"
#include "profiler/study/exploration.h"
#include "profiler/study/extents.h"
#include "profiler/study/fingerprint.h"
#include "profiler/study/recorded_tests.h"
#include "profiler/study/roles.h"
#include "profiler/study/state.h"

namespace saber::profiler::study {
namespace {

using namespace execution;

constexpr int kMostRounds = 4;  // each round may find state that only the previous round's inputs lead to
constexpr int kFirstLookInputs = 12;
constexpr std::int64_t kAmpleFuel = 3'000'000;  // for a function that builds a table before it starts

// Finding most of the state before the first search saves doing that search twice.
CallPlan withObviousState(Context& context, FunctionId function, const CallPlan& plan) {
  Harness harness(context, function, plan);
  generation::Generator generator(0, {});
  std::vector<Input> inputs;
  for (int i = 0; i < kFirstLookInputs; ++i)
    harness.tieLengths(inputs.emplace_back(generator.make(harness.shape(), generation::InputStyle::Plain)));
  return learnState(harness, inputs).plan;
}

CallPlan firstPlan(Context& context, FunctionId function) {
  CallPlan plan = withObviousState(context, function, learnPointers(context, function));
  if (!plan.callsKernel) return plan;
  // Until now its calls ended at the system call, which hid what it does with its pointers afterwards.
  return withObviousState(context, function, learnPointers(context, function, {.callsKernel = true}));
}

// Generates tests, and starts again with an extended plan whenever they reveal more state.
CallModel explore(Context& context, FunctionId function, std::uint64_t seed, RecordedCallReplay& replays,
                  evidence::Study& study) {
  CallModel model{firstPlan(context, function)};
  model.plan.fuel = std::clamp(2 * replays.usualFuel(), model.plan.fuel, kAmpleFuel);
  for (int round = 1;; ++round) {
    Harness harness(context, function, model.plan);
    Exploration exploration(harness, seed);
    const std::vector<RecordedInput> recorded = replays.inputsFor(harness);
    exploration.run(seedsFrom(recorded));
    model.testInputs = exploration.plainTestInputs();
    model.plainTestInputs = model.testInputs.size();
    for (Input& test : exploration.testInputs()) {
      if (std::ranges::find(model.testInputs, test) == model.testInputs.end())
        model.testInputs.push_back(std::move(test));
    }
    addRecordedTests(harness, recorded, model);
    const bool needsFuel = exploration.mostlyRanOutOfFuel() && model.plan.fuel < kAmpleFuel;

    std::vector<Input> watched = model.testInputs;
    watched.insert(watched.end(), exploration.failures().begin(), exploration.failures().end());
    StateUse state = learnState(harness, watched);
    study.calls += harness.calls();
    if (round < kMostRounds && (state.grew || needsFuel)) {
      model.plan = std::move(state.plan);
      if (needsFuel) model.plan.fuel = kAmpleFuel;
      continue;
    }
    model.unreadableOutput = state.grew ? Reason{Cause::UnfollowedGlobals} : std::move(state.unreadable);
    study.completed = exploration.completed();
    study.branches = ownBranches(context.program, function, exploration.reached());
    study.reach = coverageThroughCallees(context.program, function, exploration.reached());
    if (study.completed == 0) study.skipped = {Cause::NoCallCompleted, {}, {exploration.commonestEnding()}};
    return model;
  }
}

// The results of replaying recorded calls are kept even if the function's inputs cannot be generated.
CallModel exploreWithRecordings(Context& context, FunctionId function, std::uint64_t seed,
                                evidence::Study& study) {
  RecordedCallReplay replays(context, function);
  CallModel model;
  try {
    model = explore(context, function, seed, replays, study);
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

bool varies(Harness& harness, const std::vector<Input>& tests) {
  Call first;
  Call second;
  return std::ranges::any_of(tests, [&](const Input& test) {
    harness.run(test, first);
    harness.run(test, second, {.variant = 1});
    return first.completed() && second.completed() && first.hash() != second.hash();
  });
}

}  // namespace

evidence::Study study(Context& context, FunctionId function, std::uint64_t seed) {
  evidence::Study study;
  study.branches.resize(context.program.function(function).branches.size());
  try {
    CallModel model = exploreWithRecordings(context, function, seed, study);
    if (!study.analysed()) return study;
    PreparedFunction prepared(context, function, std::move(model));
    generation::Generator generator(seed, constantsOf(context.program, function));
    study.varies = varies(prepared.harness, prepared.model.testInputs);
    learnOutputRoles(prepared, generator);
    learnInfluence(prepared, generator);
    study.fingerprint = takeFingerprint(prepared);
    findTraces(prepared, study);
    findProperties(prepared, seed, study);
    study.calls += prepared.harness.calls();
    study.model = wire::encode(prepared.model);
  } catch (const Unsupported& error) {
    study.skipped = error.reason;
  }
  return study;
}

}  // namespace saber::profiler::study
