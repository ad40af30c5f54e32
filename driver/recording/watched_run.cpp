#include "driver/recording/watched_run.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "core/redaction.h"
#include "core/text.h"
#include "core/wire.h"
#include "host/confinement.h"
#include "host/installation.h"

namespace saber::recording {
namespace {

namespace fs = std::filesystem;

constexpr const char* kPreload = "LD_PRELOAD";
constexpr std::array<std::pair<const char*, const char*>, 2> kOneShard{
    {{"GTEST_TOTAL_SHARDS", "1"}, {"GTEST_SHARD_INDEX", "0"}}};

// The value for LD_PRELOAD. It uses a link, because LD_PRELOAD cannot quote a space or a colon in the path
// where saber is installed.
std::string preloadedFrom(const fs::path& folder, const TestCommand& command) {
  const fs::path link = folder / "saber-recorder.so";
  fs::create_symlink(host::installedPart("saber-recorder.so"), link);
  std::string libraries = link.string();
  for (const auto& [name, value] : command.environment) {
    if (name == kPreload) libraries += ':' + value;
  }
  return libraries;
}

host::Finished runIn(const fs::path& folder, const TestCommand& command, std::string_view plan,
                     recorder::RecorderOptions& options, host::Output output,
                     std::optional<std::chrono::milliseconds> timeLimit, FileChanges changes) {
  options.directory = command.directory;
  options.secrets = secretsOf(command, environmentFrom(environ)).argumentValues();
  host::writeFile(folder / recorder::kPlanFile, plan);
  host::writeFile(folder / recorder::kOptionsFile, wire::encode(options));

  host::Command watched{command.arguments, command.directory, command.environment, output, "", timeLimit};
  watched.environment.emplace_back(recorder::kFolderVariable, folder.string());
  watched.environment.emplace_back(kPreload, preloadedFrom(folder, command));
  return changes == FileChanges::Kept ? host::run(watched) : host::runDiscardingChanges(watched, folder);
}

// What a framework's filter must be given to run this test.
std::string patternFor(const RecordedTest& test) {
  std::string name = test.name;
  if (test.isSuiteFunction()) return name.substr(0, name.rfind('.')) + ".*";
  std::string pattern;
  if (test.framework == Framework::Catch2) {
    for (const char c : name) {
      if (std::string_view("\\,[]*~\"-").find(c) != std::string_view::npos) pattern += '\\';
      pattern += c;
    }
    return pattern;
  }
  if (test.framework != Framework::Doctest) return name;
  // Not every version can escape these, but all take `?` for any character.
  std::ranges::replace_if(name, [](char c) { return c == ',' || c == '\\'; }, '?');
  // The filter is on the case's name, which may hold the separator itself.
  pattern = name;
  for (std::size_t at = 0; (at = name.find(kDoctestSuiteSeparator, at)) != std::string::npos; ++at)
    pattern += ',' + name.substr(at + kDoctestSuiteSeparator.size());
  return pattern;
}

std::string filterFor(std::span<const RecordedTest> tests, std::string_view separator) {
  std::vector<std::string> patterns;
  for (const RecordedTest& test : tests) patterns.push_back(patternFor(test));
  return join(patterns, separator);
}

bool startsDirectly(const TestCommand& command, const RecordedTest& test) {
  std::error_code ignored;
  const fs::path folder = command.directory;
  return fs::equivalent(folder / command.arguments[0], folder / test.program, ignored);
}

// Keeps saber's own variables from choosing other tests than those that were recorded.
TestCommand withRecordedSelection(TestCommand command) {
  // Later entries override earlier ones.
  command.environment.insert(command.environment.begin(), kOneShard.begin(), kOneShard.end());
  command.environment.insert(command.environment.begin(), {"GTEST_FILTER", "*"});
  return command;
}

// The command, changed to run only these tests as far as their framework allows.
TestCommand narrowed(TestCommand command, std::span<const RecordedTest> tests) {
  const auto allUse = [&](Framework framework) {
    return std::ranges::all_of(tests, [&](const RecordedTest& test) { return test.framework == framework; });
  };
  // Linux allows an argument or a variable 128 KiB.
  constexpr std::size_t kLongestFilter = 64 << 10;
  if (tests.empty() || filterFor(tests, ":").size() > kLongestFilter) return command;

  if (allUse(Framework::GoogleTest)) {
    // The variable passes through CTest and make, but the flag would override it.
    std::erase_if(command.arguments,
                  [](const std::string& argument) { return argument.starts_with("--gtest_filter="); });
    command.environment.emplace_back("GTEST_FILTER", filterFor(tests, ":"));
    // Sharding divides the tests that the filter leaves, so they would move to other shards.
    command.environment.insert(command.environment.end(), kOneShard.begin(), kOneShard.end());
  } else if (command.arguments.size() == 1 && startsDirectly(command, tests[0])) {
    if (allUse(Framework::Catch2)) command.arguments.push_back(filterFor(tests, ","));
    if (allUse(Framework::Doctest)) command.arguments.push_back("--test-case=" + filterFor(tests, ","));
  }
  return command;
}

}  // namespace

WatchedRun::WatchedRun(const TestCommand& command, std::string_view plan, recorder::RecorderOptions options,
                       host::Output output, std::optional<std::chrono::milliseconds> timeLimit,
                       FileChanges changes)
    : finished_(runIn(folder_.path(), command, plan, options, output, timeLimit, changes)),
      logs_(readLogs(folder_.path())) {}

std::unique_ptr<WatchedRun> runAgain(const TestCommand& command, std::span<const RecordedTest> tests,
                                     std::string_view plan, const recorder::RecorderOptions& options,
                                     std::chrono::milliseconds timeLimit) {
  const TestCommand whole = withRecordedSelection(command);
  const TestCommand part = narrowed(whole, tests);
  auto run = std::make_unique<WatchedRun>(part, plan, options, host::Output::Captured, timeLimit);
  const bool ranAll = std::ranges::all_of(
      tests, [&](const RecordedTest& test) { return run->logs().tests.contains(test.key()); });
  if (ranAll || part == whole || run->finished().timedOut) return run;
  return std::make_unique<WatchedRun>(whole, plan, options, host::Output::Captured, timeLimit);
}

std::chrono::milliseconds rerunLimit(const TestCommand& command) {
  constexpr std::chrono::seconds kLeast(20);
  return kLeast + 5 * std::chrono::milliseconds(command.milliseconds);
}

}  // namespace saber::recording
