#include "reuse/writing/frameworks.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "reuse/writing/tool_output.h"

namespace saber::reuse {

const FrameworkTraits& traitsOf(Framework framework) {
  static const std::map<Framework, FrameworkTraits> kTraits{
      {Framework::WholeProgram, {"plain C", "stdio.h", "libc6-dev", {"-lm"}}},
      {Framework::GoogleTest, {"GoogleTest", "gtest/gtest.h", "libgtest-dev", {"-lgtest_main", "-lgtest"}}},
      {Framework::Catch2,
       {"Catch2", "catch2/catch.hpp", "catch2", {"-lCatch2WithMain"}, "CATCH_CONFIG_MAIN"}},
      {Framework::Doctest,
       {"doctest", "doctest/doctest.h", "doctest-dev", {}, "DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN"}}};
  return kTraits.at(framework);
}

std::optional<Framework> frameworkOfHeader(std::string_view name) {
  const std::string_view file = name.substr(name.rfind('/') + 1);
  if (name.starts_with("gtest/") || name.starts_with("gmock/")) return Framework::GoogleTest;
  if (name.starts_with("catch2/") || file == "catch.hpp") return Framework::Catch2;
  if (file == "doctest.h") return Framework::Doctest;
  return std::nullopt;
}

bool needsMainFromHeader(const TestStyle& style) {
  return style.ownHeader || traitsOf(style.framework).libraries.empty();
}

std::vector<std::string> argumentsToRun(Framework framework, std::span<const std::string> tests, int seed) {
  std::vector<std::string> arguments;
  switch (framework) {
    case Framework::WholeProgram:
      // It runs its arguments in their order.
      arguments.assign(tests.begin(), tests.end());
      if (seed % 2 != 0) std::ranges::reverse(arguments);
      break;
    case Framework::GoogleTest:
      arguments = {"--gtest_color=no", "--gtest_brief=0", "--gtest_filter=" + join(tests, ":")};
      if (seed != 0)
        arguments.insert(arguments.end(), {"--gtest_shuffle", fmt::format("--gtest_random_seed={}", seed)});
      break;
    case Framework::Catch2:
      arguments = {join(tests, ",")};
      if (seed != 0)
        arguments.insert(arguments.end(), {"--order", "rand", "--rng-seed", std::to_string(seed)});
      break;
    case Framework::Doctest:
      arguments = {"--no-colors", "--case-sensitive", "--test-case=" + join(tests, ",")};
      if (seed != 0)
        arguments.insert(arguments.end(), {"--order-by=rand", fmt::format("--rand-seed={}", seed)});
      break;
  }
  return arguments;
}

bool showsRun(Framework framework, std::string_view output, const std::string& test) {
  const auto has = [&](const std::string& text) { return output.find(text) != std::string_view::npos; };
  switch (framework) {
    case Framework::WholeProgram:
      return has("passed " + test + "\n");
    case Framework::GoogleTest:
      return has("[       OK ] " + test);
    case Framework::Catch2:
      return has(" in 1 test case)") || has("test cases: 1 | 1 passed");
    case Framework::Doctest:
      return restOfLine(output, "test cases:").find(" 1 passed") != std::string::npos;
  }
  return false;
}

bool showsFailure(Framework framework, std::string_view output, const std::string& test) {
  const std::string mark = framework == Framework::GoogleTest ? "[  FAILED  ] " + test + " ("
                           : framework == Framework::Catch2   ? "-\n" + test + "\n"
                           : framework == Framework::Doctest  ? "TEST CASE:  " + test + "\n"
                                                              : "FAILED " + test + "\n";
  return output.find(mark) != std::string_view::npos;
}

}  // namespace saber::reuse
