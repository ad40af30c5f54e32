#include "reuse/writing/frameworks.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "reuse/writing/tool_output.h"

namespace saber::reuse {
namespace {

// The form of Catch2 3 that a project copies: this header, and a source file of the same name.
constexpr std::string_view kAmalgamatedCatch2 = "catch_amalgamated.hpp";

// The installed version. Version 3 has no single header, and has `main` in a library of its own.
FrameworkTraits catch2Traits() {
  constexpr std::string_view kHeaderOfVersion3 = "catch2/catch_test_macros.hpp";
  const auto hasVersion3 = [&](const std::filesystem::path& folder) {
    return exists(folder / kHeaderOfVersion3);
  };
  if (hasVersion3("/usr/include") || hasVersion3("/usr/local/include"))
    return {"Catch2", kHeaderOfVersion3, "catch2", {"-lCatch2Main", "-lCatch2"}, "CATCH_CONFIG_MAIN"};
  return {"Catch2", "catch2/catch.hpp", "catch2", {"-lCatch2WithMain"}, "CATCH_CONFIG_MAIN"};
}

}  // namespace

const FrameworkTraits& traitsOf(Framework framework) {
  static const std::map<Framework, FrameworkTraits> kTraits{
      {Framework::WholeProgram, {"plain C", "stdio.h", "libc6-dev", {"-lm"}}},
      {Framework::GoogleTest, {"GoogleTest", "gtest/gtest.h", "libgtest-dev", {"-lgtest_main", "-lgtest"}}},
      {Framework::Catch2, catch2Traits()},
      {Framework::Doctest,
       {"doctest", "doctest/doctest.h", "doctest-dev", {}, "DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN"}}};
  return kTraits.at(framework);
}

std::optional<Framework> frameworkOfHeader(std::string_view name) {
  const std::string_view file = name.substr(name.rfind('/') + 1);
  if (name.starts_with("gtest/") || name.starts_with("gmock/")) return Framework::GoogleTest;
  if (name.starts_with("catch2/") || file == "catch.hpp" || file == kAmalgamatedCatch2)
    return Framework::Catch2;
  if (file == "doctest.h") return Framework::Doctest;
  return std::nullopt;
}

bool needsMainFromHeader(const TestStyle& style) {
  return style.ownHeader || traitsOf(style.framework).libraries.empty();
}

std::filesystem::path sourceOfMain(const TestStyle& style) {
  if (!style.ownHeader) return std::filesystem::path("/usr/include") / traitsOf(style.framework).header;
  std::filesystem::path file = style.ownHeader->path;
  return file.filename() == kAmalgamatedCatch2 ? file.replace_extension(".cpp") : file;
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
