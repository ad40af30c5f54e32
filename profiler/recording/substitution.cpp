#include "profiler/recording/substitution.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <map>

#include "core/error.h"
#include "core/redaction.h"
#include "host/confinement.h"
#include "profiler/recording/patches.h"
#include "profiler/recording/planner.h"
#include "profiler/recording/watched_run.h"

namespace saber::recording {
namespace {

struct Errand {
  TestCommand command;
  std::vector<RecordedTest> tests;
};

std::vector<Errand> errandsFor(const store::Recordings& recordings, const std::string& codeBase,
                               std::span<const Hash> keys) {
  std::vector<Errand> errands;
  for (const RecordedTest& test : recordings.tests(codeBase)) {
    if (std::find(keys.begin(), keys.end(), test.key()) == keys.end()) continue;
    TestCommand command = recordings.commandOf(codeBase, test.key());
    if (command.arguments.empty())
      throw Unsupported(fmt::format("the test {} has no command to run", test.name));
    auto errand = std::find_if(errands.begin(), errands.end(),
                               [&](const Errand& each) { return each.command == command; });
    if (errand == errands.end()) errand = errands.insert(errand, {std::move(command), {}});
    errand->tests.push_back(test);
  }
  return errands;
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
  const recorder::Orders orders{.closeTests = {tests.begin(), tests.end()},
                                .onlyFunction = program.key(function),
                                .patches = makePatches(program, function, replacements)};

  Rerun rerun{std::vector(tests.size(), TestOutcome::None)};
  for (const Errand& errand : errandsFor(recordings, codeBase, tests)) {
    const auto run = runAgain(withSecretsFrom(environmentFrom(environ), errand.command), errand.tests, plan,
                              orders, timeLimit.value_or(rerunLimit(errand.command)));
    const Logs& logs = run->logs();
    if (logs.indexedFiles == 0 && !run->finished().timedOut) {
      throw Unsupported(
          fmt::format("`{}` no longer runs the indexed code{}; run `saber build` and `saber record` again",
                      errand.command.arguments[0], rerunCaveat()));
    }
    for (const RecordedTest& test : errand.tests) {
      const auto logged = logs.tests.find(test.key());
      if (logged == logs.tests.end()) continue;
      for (std::size_t i = 0; i < tests.size(); ++i) {
        if (tests[i] == test.key()) rerun.outcomes[i] = logged->second.test.outcome;
      }
    }
    rerun.replaced += logs.patchedCalls;
    for (RecordedCall& call : closeSampleOf(logs)) rerun.others.push_back(std::move(call));
  }
  return rerun;
}

std::string rerunCaveat() {
  if (!host::whyCannotDiscardChanges()) return "";
  return ", perhaps because a rerun may not write files here (see `saber doctor`)";
}

}  // namespace saber::recording
