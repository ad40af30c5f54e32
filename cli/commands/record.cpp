#include "driver/recording/record.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <functional>
#include <set>

#include "cli/command.h"
#include "cli/output.h"
#include "core/error.h"
#include "core/text.h"
#include "instrument/refresh/refresh.h"
#include "store/recordings.h"

namespace saber::cli {
namespace {

// Without --name, this picks the only code base, or the only one that was built, or the only one of those
// whose root contains the current folder.
CodeBase chooseCodeBase(const store::Workspace& workspace, const std::string& name) {
  const std::vector<std::string> names = workspace.codeBaseNames();
  if (names.empty()) throw InputError("the workspace holds no code base; run `saber build -- COMMAND` first");
  if (!name.empty()) {
    if (auto named = workspace.codeBase(name)) return std::move(*named);
    throw InputError(
        fmt::format("there is no code base '{}'; the workspace holds {}", name, join(names, ", ")));
  }
  std::vector<CodeBase> candidates = workspace.codeBases();
  const auto narrow = [&](auto suits) {
    if (std::ranges::any_of(candidates, suits)) std::erase_if(candidates, std::not_fn(suits));
  };
  narrow([](const CodeBase& codeBase) {
    return std::ranges::any_of(codeBase.units, [](const Unit& unit) { return !unit.linkedInto.empty(); });
  });
  narrow([](const CodeBase& codeBase) {
    return (std::filesystem::current_path() / "").string().starts_with(codeBase.root + '/');
  });
  if (candidates.size() > 1) {
    throw InputError(
        fmt::format("the workspace holds {}; say with --name whose tests these are", join(names, ", ")));
  }
  return std::move(candidates.front());
}

std::string summaryOf(const Recording& recording) {
  std::set<Hash> functions;
  for (const RecordedCall& call : recording.calls) functions.insert(call.function);
  std::size_t tests = 0;
  std::size_t skipped = 0;
  std::vector<std::string> failures;
  for (const RecordedTest& test : recording.tests) {
    if (test.outcome != TestOutcome::None) ++tests;
    if (test.outcome == TestOutcome::Skipped) ++skipped;
    if (test.failed())
      failures.push_back(test.outcome == TestOutcome::Crashed ? test.name + " (crashed)" : test.name);
  }
  std::string text = fmt::format(
      "Recorded {} of {} from {} of {}: {} passed, {} failed{}.\n", counted(recording.calls.size(), "call"),
      counted(functions.size(), "function"), counted(tests, "test"), recording.codeBase,
      withCommas(tests - failures.size() - skipped), withCommas(failures.size()),
      skipped == 0 ? "" : fmt::format(", {} skipped", withCommas(skipped)));
  constexpr std::size_t kMostShown = 20;
  for (std::size_t i = 0; i < std::min(failures.size(), kMostShown); ++i)
    text += fmt::format("  failed: {}\n", failures[i]);
  if (failures.size() > kMostShown)
    text += fmt::format("  and {} more\n", withCommas(failures.size() - kMostShown));
  if (!failures.empty()) text += "`saber detect --use-case debug` looks for functions that do better.\n";
  return text;
}

std::vector<Hash> testsMatching(const std::vector<RecordedTest>& tests,
                                const std::vector<std::string>& patterns) {
  std::vector<Hash> keys;
  for (const std::string& pattern : patterns) {
    const std::size_t before = keys.size();
    for (const RecordedTest& test : tests) {
      if (test.name == pattern || fnmatch(pattern.c_str(), test.name.c_str(), 0) == 0)
        keys.push_back(test.key());
    }
    if (keys.size() == before) {
      throw InputError(
          fmt::format("no recorded test matches '{}'; `saber profiles export` shows their names", pattern));
    }
  }
  return keys;
}

void markTests(store::Recordings& recordings, const std::string& codeBase, const Arguments& arguments) {
  const std::vector<RecordedTest> tests = recordings.tests(codeBase);
  const std::vector<Hash> less = testsMatching(tests, arguments.lessRelevantTests);
  const std::vector<Hash> full = testsMatching(tests, arguments.relevantTests);
  recordings.setLessRelevant(codeBase, less, true);
  recordings.setLessRelevant(codeBase, full, false);
  const std::vector<RecordedTest> marked = recordings.tests(codeBase);
  writeOutput({},
              fmt::format("Less relevant: {} of {}.\n",
                          withCommas(std::ranges::count_if(marked, std::mem_fn(&RecordedTest::lessRelevant))),
                          counted(marked.size(), "test")));
}

ExitStatus record(const Arguments& arguments) {
  const bool marks = !arguments.lessRelevantTests.empty() || !arguments.relevantTests.empty();
  if (arguments.afterDashes.empty() && !marks)
    throw InputError("give the command that runs the tests after `--`, as in `saber record -- ctest`");
  store::Workspace workspace(arguments.workspace, store::Opening::MustExist);
  for (const std::string& text : instrument::refreshStored(workspace, arguments.jobs))
    note("saber: note: " + text);
  store::Recordings recordings(workspace);
  std::vector<CodeBase> chosen;
  chosen.push_back(chooseCodeBase(workspace, arguments.name));
  const Program program(std::move(chosen));
  const std::string& name = program.codeBases().front().name;

  if (!arguments.afterDashes.empty()) {
    const recording::Recorded recorded = recording::record(
        program, {.codeBase = name, .command = arguments.afterDashes, .timeLimit = arguments.testTimeout});
    recordings.put({&recorded.recording, 1});
    for (const std::string& warning : recorded.warnings) warn(warning);
    writeOutput({}, summaryOf(recorded.recording));
  }
  if (marks) markTests(recordings, name, arguments);
  return ExitStatus::Success;
}

const Registration kRecord({
    .name = "record",
    .group = CommandGroup::Gathering,
    .usage = "-- COMMAND...",
    .summary = "Run existing tests, and store the calls that each makes.",
    .details =
        "The tests must have been built with `saber build`. GoogleTest, Catch2 and doctest tests are told\n"
        "apart; any other program is one test. Failing tests are data: the status is still 0. Those that\n"
        "make many calls are run a second time, to record them all.",
    .examples = {{"saber record -- ctest --test-dir out", "Record a CMake project's tests."},
                 {"saber record --less-relevant 'Fuzz.*'", "Give some recorded tests less weight."}},
    .options = {Option::Name, Option::Timeout, Option::LessRelevant, Option::Relevant, Option::Workspace},
    .afterDashes = AfterDashes::Optional,
    .run = record,
});

}  // namespace
}  // namespace saber::cli
