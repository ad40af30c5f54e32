#include "driver/recording/record.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <functional>
#include <memory>

#include "core/error.h"
#include "core/redaction.h"
#include "core/text.h"
#include "driver/recording/planner.h"
#include "driver/recording/sample.h"
#include "driver/recording/watched_run.h"
#include "host/confinement.h"

namespace saber::recording {
namespace {

namespace fs = std::filesystem;

// The result still holds any secrets, so it must be redacted before it is stored.
TestCommand commandFor(const RecordRequest& request) {
  return {request.command,
          fs::weakly_canonical(request.directory.empty() ? fs::current_path() : fs::path(request.directory)),
          environmentFrom(environ)};
}

std::string warningOfSecrets(const std::map<std::string, std::size_t>& callsByVariable) {
  std::size_t calls = 0;
  std::vector<std::string> sources;
  for (const auto& [variable, count] : callsByVariable) {
    calls += count;
    sources.push_back(variable.empty() ? "an argument" : variable);
  }
  return fmt::format("left out {} that held what may be a secret, from {}", counted(calls, "call"),
                     join(sources, ", "));
}

void checkThatItRan(const RecordRequest& request, const host::Finished& finished, const Logs& logs) {
  if (logs.indexedFiles > 0) return;
  const std::string& program = request.command[0];
  if (logs.filesOfOtherVersions > 0)
    throw InputError("the tests were built by another version of saber; clean, and run `saber build` again");
  if (logs.unindexedFiles > 0) {
    throw InputError(
        fmt::format("`{}` ran none of the files indexed as '{}': they have changed since, or belong to "
                    "another code base; run `saber build` again, or choose with --name",
                    program, request.codeBase));
  }
  if (finished.status == host::kCannotRun && !finished.errors.empty())
    throw InputError(finished.errors.substr(0, finished.errors.find('\n')));
  throw InputError(
      fmt::format("`{}` ended with status {} and ran nothing that was built with saber's plugin and linked "
                  "dynamically; clean the project, build it with `saber build -- COMMAND`, and record again",
                  program, finished.status));
}

// If a test runner succeeded, programs that failed under it count as passed. The runner knows which programs
// are meant to fail, and which are helpers that a test expects an error from.
void deferToRunner(const TestCommand& command, Logs& logs) {
  const std::string runner = fs::path(command.arguments[0]).filename();
  if (runner != "ctest" && runner != "make" && runner != "ninja" && runner != "meson") return;
  for (auto& [key, logged] : logs.tests) {
    if (logged.test.framework == Framework::WholeProgram && logged.test.failed())
      logged.test.outcome = TestOutcome::Passed;
  }
}

// Reruns the failing tests to record all their calls. The result owns the log files that `logs` then refers
// to.
std::unique_ptr<WatchedRun> recordFailuresInDetail(const TestCommand& command, std::string_view plan,
                                                   Logs& logs) {
  std::vector<RecordedTest> tests;
  recorder::RecorderOptions options;
  for (const auto& [key, logged] : logs.tests) {
    if (!logged.test.failed() || !logged.missedCalls) continue;
    tests.push_back(logged.test);
    options.detailedTests.push_back(key);
  }
  // A test that may not write files could fail sooner than it did, and so lose calls.
  if (tests.empty() || host::whyCannotDiscardChanges()) return nullptr;

  auto run = runAgain(command, tests, plan, options, rerunLimit(command));
  for (const Hash key : options.detailedTests) {
    const auto again = run->logs().tests.find(key);
    LoggedTest& first = logs.tests.at(key);
    // A test that fails only when it runs with the others keeps the calls of the run in which it failed.
    if (again != run->logs().tests.end() && again->second.test.outcome == first.test.outcome)
      first = again->second;
  }
  return run;
}

}  // namespace

Recorded record(const Program& program, const RecordRequest& request) {
  Recorded recorded{{request.codeBase, commandFor(request)}};
  TestCommand& command = recorded.recording.command;
  const std::string plan = makePlan(program, request.codeBase);

  const auto started = std::chrono::steady_clock::now();
  WatchedRun run(command, plan, {}, request.showsOutput ? host::Output::ToStderr : host::Output::Captured,
                 request.timeLimit, FileChanges::Kept);
  command.milliseconds =
      std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - started)
          .count();
  Logs& logs = run.logs();
  checkThatItRan(request, run.finished(), logs);

  if (run.finished().succeeded()) deferToRunner(command, logs);
  const auto detailedRun = run.finished().timedOut ? nullptr : recordFailuresInDetail(command, plan, logs);
  recorded.recording.tests = testsOf(logs);
  recorded.recording.calls = sampleOf(logs);
  // The recorder has redacted the calls already, unless the command hid a variable from the test program.
  Redaction().apply(recorded.recording, {});

  const auto& tests = recorded.recording.tests;
  if (run.finished().timedOut) {
    recorded.warnings.emplace_back(
        "the time limit ended the command; a test that was running counts as crashed");
  } else if (!run.finished().succeeded() && std::ranges::none_of(tests, std::mem_fn(&RecordedTest::failed))) {
    recorded.warnings.push_back(
        fmt::format("the command ended with status {}, but no test program failed; if a script judges a "
                    "test's output, name that test with `saber detect --faulty`",
                    run.finished().status));
  }
  if (std::max(logs.longest, detailedRun ? detailedRun->logs().longest : 0) >= recorder::kFullLog) {
    recorded.warnings.push_back(
        fmt::format("one process made {} MiB of calls, which is the limit, and its later calls were not "
                    "recorded; record its tests in several commands",
                    recorder::kFullLog >> 20U));
  }
  if (!logs.callsWithSecrets.empty()) recorded.warnings.push_back(warningOfSecrets(logs.callsWithSecrets));
  if (logs.unindexedFiles + logs.filesOfOtherVersions > 0) {
    recorded.warnings.emplace_back(
        "some files that ran were built after the code base was indexed, and their own functions were not "
        "recorded; to include them, run `saber build` again");
  }
  return recorded;
}

}  // namespace saber::recording
