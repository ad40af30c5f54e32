#include "profiler/recording/watched_run.h"

#include <algorithm>
#include <cstdlib>

#include "core/text.h"
#include "core/wire.h"
#include "host/confinement.h"
#include "host/installation.h"

namespace saber::recording {
namespace {

namespace fs = std::filesystem;

constexpr const char* kPreload = "LD_PRELOAD";

// LD_PRELOAD cannot quote a space or a colon in the place where saber is installed.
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
                     recorder::Orders& orders, host::Output output,
                     std::optional<std::chrono::milliseconds> timeLimit, FileChanges changes) {
  orders.directory = command.directory;
  host::writeFile(folder / recorder::kPlanFile, plan);
  host::writeFile(folder / recorder::kOrdersFile, wire::encode(orders));

  host::Command watched{command.arguments, command.directory, command.environment, output, "", timeLimit};
  watched.environment.emplace_back(recorder::kFolderVariable, folder.string());
  watched.environment.emplace_back(kPreload, preloadedFrom(folder, command));
  return changes == FileChanges::Kept ? host::run(watched) : host::runLeavingNoTrace(watched, folder);
}

std::string namesOf(std::span<const RecordedTest> tests, std::string_view special,
                    std::string_view separator) {
  std::vector<std::string> names;
  for (const RecordedTest& test : tests) {
    std::string& name = names.emplace_back();
    for (const char c : test.name) {
      if (special.find(c) != std::string_view::npos) name += '\\';
      name += c;
    }
  }
  return join(names, separator);
}

bool startsDirectly(const TestCommand& command, const RecordedTest& test) {
  std::error_code ignored;
  const fs::path folder = command.directory;
  return fs::equivalent(folder / command.arguments[0], folder / test.program, ignored);
}

}  // namespace

WatchedRun::WatchedRun(const TestCommand& command, std::string_view plan, recorder::Orders orders,
                       host::Output output, std::optional<std::chrono::milliseconds> timeLimit,
                       FileChanges changes)
    : finished_(runIn(folder_.path(), command, plan, orders, output, timeLimit, changes)),
      logs_(readLogs(folder_.path())) {}

TestCommand narrowed(TestCommand command, std::span<const RecordedTest> tests) {
  const auto allUse = [&](Framework framework) {
    return std::all_of(tests.begin(), tests.end(),
                       [&](const RecordedTest& test) { return test.framework == framework; });
  };
  // Linux allows an argument or a variable 128 KiB.
  constexpr std::size_t kLongestFilter = 64 << 10;
  if (tests.empty() || namesOf(tests, "", ":").size() > kLongestFilter) return command;

  if (allUse(Framework::GoogleTest)) {
    // The variable gets through CTest and make, but yields to the flag.
    std::erase_if(command.arguments,
                  [](const std::string& argument) { return argument.starts_with("--gtest_filter="); });
    command.environment.emplace_back("GTEST_FILTER", namesOf(tests, "", ":"));
  } else if (command.arguments.size() == 1 && startsDirectly(command, tests[0])) {
    if (allUse(Framework::Catch2)) command.arguments.push_back(namesOf(tests, "\\,[]*~\"-", ","));
    if (allUse(Framework::Doctest)) command.arguments.push_back("--test-case=" + namesOf(tests, "\\,", ","));
  }
  return command;
}

std::chrono::milliseconds rerunLimit(const TestCommand& command) {
  constexpr std::chrono::seconds kLeast(20);
  return kLeast + 5 * std::chrono::milliseconds(command.milliseconds);
}

}  // namespace saber::recording
