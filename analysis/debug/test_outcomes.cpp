#include "analysis/debug/test_outcomes.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/text.h"

namespace saber::analysis::debug {
namespace {

constexpr std::size_t kNamesShown = 5;

bool isFaulty(const ClassifiedTest& test) {
  return test.status != TestStatus::Valid;
}

// The names that share the longest prefix with `wanted`.
std::string namesLike(std::vector<std::string> names, const std::string& wanted) {
  std::ranges::sort(names, {}, [&](const std::string& name) {
    return std::pair(name.begin() - std::ranges::mismatch(name, wanted).in1, std::string_view(name));
  });
  names.resize(std::min(names.size(), kNamesShown));
  return join(names, ", ");
}

}  // namespace

TestOutcomes::TestOutcomes(const Program& program, const store::Recordings& recordings,
                           std::span<const std::string> flags)
    : program_(program), recordings_(recordings) {
  std::size_t count = 0;
  for (const CodeBase& codeBase : program.codeBases()) {
    Suite& suite = suites_[codeBase.name];
    suite.recorded = recordings.tests(codeBase.name);
    for (const RecordedTest& test : suite.recorded) {
      if (test.passedOrFailed())
        suite.classified.push_back({&test, test.failed() ? TestStatus::Failing : TestStatus::Valid});
    }
    count += suite.classified.size();
  }
  if (count == 0) {
    throw InputError(
        "--use-case debug needs recorded tests, and there are none; build with `saber build -- COMMAND`, "
        "then run the tests with `saber record -- COMMAND`");
  }
  for (const std::string& pattern : flags) flag(pattern);
  if (faultyTests().empty()) {
    throw InputError(
        fmt::format("there is nothing to debug: of {}, none failed; record a test that fails with `saber "
                    "record`, or name one that passes but is wrong with `--faulty SUITE.NAME`",
                    counted(count, "recorded test")));
  }
}

void TestOutcomes::flag(const std::string& pattern) {
  std::vector<std::string> names;
  bool isFound = false;
  for (auto& [codeBase, suite] : suites_) {
    for (ClassifiedTest& classified : suite.classified) {
      const std::string& name = names.emplace_back(classified.test->name);
      if (name != pattern && fnmatch(pattern.c_str(), name.c_str(), 0) != 0) continue;
      classified.status = TestStatus::Flagged;
      isFound = true;
    }
  }
  if (isFound) return;
  throw InputError(fmt::format("--faulty '{}' matches no recorded test; give a name such as {}", pattern,
                               namesLike(std::move(names), pattern)));
}

std::vector<FaultyTest> TestOutcomes::faultyTests() const {
  std::vector<FaultyTest> faulty;
  for (const auto& [codeBase, suite] : suites_) {
    for (const ClassifiedTest& classified : suite.classified) {
      if (isFaulty(classified))
        faulty.push_back({classified.test->name, codeBase, classified.status == TestStatus::Flagged});
    }
  }
  return faulty;
}

std::map<Hash, ClassifiedTest> TestOutcomes::callersOf(FunctionId function) const {
  std::map<Hash, ClassifiedTest> callers;
  for (const ClassifiedTest& classified : suites_.at(program_.codeBase(function).name).classified) {
    if (std::ranges::binary_search(classified.test->called, program_.key(function)))
      callers.emplace(classified.test->key(), classified);
  }
  return callers;
}

double TestOutcomes::suspiciousness(FunctionId function) const {
  const std::map<Hash, ClassifiedTest> callers = callersOf(function);
  const auto faultyCallers =
      std::ranges::count_if(callers, [](const auto& entry) { return isFaulty(entry.second); });
  if (faultyCallers == 0) return 0;
  const auto faulty =
      std::ranges::count_if(suites_.at(program_.codeBase(function).name).classified, isFaulty);
  return static_cast<double>(faultyCallers) / std::sqrt(static_cast<double>(faulty * std::ssize(callers)));
}

std::vector<RecordedCall> TestOutcomes::callsOf(FunctionId function) const {
  const std::map<Hash, ClassifiedTest> callers = callersOf(function);
  std::vector<RecordedCall> calls =
      recordings_.calls(program_.key(function), suites_.at(program_.codeBase(function).name).recorded);
  std::erase_if(calls, [&](const RecordedCall& call) { return !callers.contains(call.test); });
  return calls;
}

}  // namespace saber::analysis::debug
