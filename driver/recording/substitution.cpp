#include "driver/recording/substitution.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "core/reason.h"
#include "core/redaction.h"
#include "driver/recording/patches.h"
#include "driver/recording/planner.h"
#include "driver/recording/sample.h"
#include "driver/recording/watched_run.h"
#include "host/confinement.h"

namespace saber::recording {
namespace {

struct TestBatch {
  TestCommand command;
  std::vector<RecordedTest> tests;
};

std::vector<TestBatch> batchesFor(const store::Recordings& recordings, const std::string& codeBase,
                                  std::span<const Hash> keys) {
  std::vector<TestBatch> batches;
  for (const RecordedTest& test : recordings.tests(codeBase)) {
    if (std::ranges::find(keys, test.key()) == keys.end()) continue;
    TestCommand command = recordings.commandOf(codeBase, test.key());
    if (command.arguments.empty())
      throw Unsupported(fmt::format("the test {} has no command to run", test.name));
    auto batch =
        std::ranges::find_if(batches, [&](const TestBatch& each) { return each.command == command; });
    if (batch == batches.end()) batch = batches.insert(batch, {std::move(command), {}});
    batch->tests.push_back(test);
  }
  return batches;
}

// Text to append to a message that says a rerun failed. It is empty unless reruns are read-only here.
std::string rerunCaveat() {
  if (!host::whyCannotDiscardChanges()) return "";
  return ", perhaps because a rerun may not write files here (see `saber doctor`)";
}

}  // namespace

bool canRunAgain(const TestCommand& command) {
  try {
    return !withSecretsFrom(environmentFrom(environ), command).arguments.empty();
  } catch (const Unsupported&) {
    return false;
  }
}

Rerun substitute(const Program& program, const store::Recordings& recordings, FunctionId function,
                 std::span<const Replacement> replacements, std::span<const Hash> tests,
                 std::optional<std::chrono::milliseconds> timeLimit) {
  const std::string& codeBase = program.codeBase(function).name;
  const std::string plan = makePlan(program, codeBase);
  const recorder::RecorderOptions options{.detailedTests = {tests.begin(), tests.end()},
                                          .onlyFunction = program.key(function),
                                          .patches = makePatches(program, function, replacements)};

  Rerun rerun{std::vector(tests.size(), TestOutcome::None)};
  for (const TestBatch& batch : batchesFor(recordings, codeBase, tests)) {
    const auto run = runAgain(withSecretsFrom(environmentFrom(environ), batch.command), batch.tests, plan,
                              options, timeLimit.value_or(rerunLimit(batch.command)));
    const Logs& logs = run->logs();
    if (logs.indexedFiles == 0 && !run->finished().timedOut) {
      throw Unsupported(
          fmt::format("`{}` no longer runs the indexed code{}; run `saber build` and `saber record` again",
                      batch.command.arguments[0], rerunCaveat()));
    }
    for (const RecordedTest& test : batch.tests) {
      const auto logged = logs.tests.find(test.key());
      if (logged == logs.tests.end()) continue;
      for (std::size_t i = 0; i < tests.size(); ++i) {
        if (tests[i] == test.key()) rerun.outcomes[i] = logged->second.test.outcome;
      }
    }
    rerun.replaced += logs.patchedCalls;
    for (RecordedCall& call : detailedSampleOf(logs)) rerun.others.push_back(std::move(call));
  }
  return rerun;
}

}  // namespace saber::recording
