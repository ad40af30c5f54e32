#include "profiler/study/studying.h"

#include <algorithm>

#include "core/error.h"
#include "core/wire.h"
#include "profiler/study/dimensions.h"
#include "profiler/study/exploration.h"
#include "profiler/study/extents.h"
#include "profiler/study/fingerprint.h"
#include "profiler/study/recorded_tests.h"
#include "profiler/study/roles.h"
#include "profiler/study/state.h"

namespace saber::profiler {
namespace {

constexpr int kMostRounds = 4;  // each finds state that only the last one's inputs lead to
constexpr int kFirstLookInputs = 12;
constexpr std::int64_t kAmpleFuel = 3'000'000;  // for a function that builds a table before it starts

// Finding most state before the first search saves doing that search twice.
Plan withObviousState(Context& context, FunctionId function, const Plan& plan) {
  Subject subject(context, function, plan);
  generation::Generator generator(0, {});
  std::vector<Input> inputs;
  for (int i = 0; i < kFirstLookInputs; ++i) {
    subject.settle(inputs.emplace_back(generator.make(subject.shape(), generation::Taste::Plain)));
  }
  return learnState(subject, inputs).plan;
}

Plan firstPlan(Context& context, FunctionId function) {
  Plan plan = withObviousState(context, function, learnPointers(context, function));
  if (!plan.callsKernel) return plan;
  // So far its calls ended there, which hid what it does with its pointers afterwards.
  return withObviousState(context, function, learnPointers(context, function, {.callsKernel = true}));
}

// Explores under plans that grow, until one finds no more state.
Notes explore(Context& context, FunctionId function, std::uint64_t seed, Rehearsal& rehearsal, Study& study) {
  Notes notes{firstPlan(context, function)};
  notes.plan.fuel = std::clamp(2 * rehearsal.usualFuel(), notes.plan.fuel, kAmpleFuel);
  for (int round = 1;; ++round) {
    Subject subject(context, function, notes.plan);
    Exploration exploration(subject, seed);
    const std::vector<RecordedInput> recorded = rehearsal.inputsFor(subject);
    exploration.run(seedsFrom(recorded));
    notes.tests = exploration.plainTests();
    notes.plainTests = notes.tests.size();
    for (Input& test : exploration.tests()) {
      if (std::find(notes.tests.begin(), notes.tests.end(), test) == notes.tests.end())
        notes.tests.push_back(std::move(test));
    }
    addRecordedTests(subject, recorded, notes);
    const bool needsFuel = exploration.mostlyRanOutOfFuel() && notes.plan.fuel < kAmpleFuel;

    std::vector<Input> watched = notes.tests;
    watched.insert(watched.end(), exploration.failures().begin(), exploration.failures().end());
    StateUse state = learnState(subject, watched);
    study.calls += subject.calls();
    if (round < kMostRounds && (state.grew || needsFuel)) {
      notes.plan = std::move(state.plan);
      if (needsFuel) notes.plan.fuel = kAmpleFuel;
      continue;
    }
    notes.unseenOutput = state.grew ? "globals that were not followed" : std::move(state.unseen);
    study.completed = exploration.completed();
    study.branches = ownBranches(context.program, function, exploration.reached());
    study.reach = coverageThroughCallees(context.program, function, exploration.reached());
    if (study.completed == 0) study.skipped = "no call completed: it " + exploration.commonestEnding();
    return notes;
  }
}

// What replays show stands even if the function's inputs cannot be held as values.
Notes exploreWithTestimony(Context& context, FunctionId function, std::uint64_t seed, Study& study) {
  Rehearsal rehearsal(context, function);
  Notes notes;
  try {
    notes = explore(context, function, seed, rehearsal, study);
  } catch (const Unsupported& reason) {
    study.skipped = reason.what();
  }
  study.replayed = rehearsal.replayed();
  study.dropped = rehearsal.dropped();
  for (const std::uint32_t branch : rehearsal.branches()) {
    const std::uint32_t own = branch - context.program.firstBranch(function);
    if (own < study.branches.size()) study.branches[own] = true;
  }
  return notes;
}

bool varies(Subject& subject, const std::vector<Input>& tests) {
  Call first;
  Call second;
  return std::any_of(tests.begin(), tests.end(), [&](const Input& test) {
    subject.run(test, first);
    subject.run(test, second, {.variant = 1});
    return first.completed() && second.completed() && first.hash() != second.hash();
  });
}

}  // namespace

Study study(Context& context, FunctionId function, std::uint64_t seed) {
  Study study;
  study.branches.resize(context.program.function(function).branches.size());
  try {
    Notes notes = exploreWithTestimony(context, function, seed, study);
    if (!study.analysed()) return study;
    Specimen specimen(context, function, std::move(notes));
    generation::Generator generator(seed, constantsOf(context.program, function));
    study.varies = varies(specimen.subject, specimen.notes.tests);
    learnOutputRoles(specimen, generator);
    learnInfluence(specimen, generator);
    study.fingerprint = takeFingerprint(specimen);
    findTraces(specimen, study);
    findProperties(specimen, seed, study);
    study.calls += specimen.subject.calls();
    study.notes = wire::encode(specimen.notes);
  } catch (const Unsupported& reason) {
    study.skipped = reason.what();
  }
  return study;
}

}  // namespace saber::profiler
