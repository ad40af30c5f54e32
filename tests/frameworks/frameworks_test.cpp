// Which tests passed, failed or were skipped under each framework, through the real program.
#include <gmock/gmock.h>

#include <algorithm>

#include "tests/end_to_end/harness.h"

namespace saber::testing {
namespace {

using namespace ::testing;

constexpr const char* kFoundTheFix = "Found a fix for 1 of";

std::string run(const Project& project, const std::string& script) {
  const host::Finished finished = project.shell("set -e; " + script);
  if (finished.succeeded()) return finished.output;
  // CTest takes a case for skipped, even a failed one, if its output holds GoogleTest's mark of that.
  std::string errors = finished.errors;
  std::ranges::replace(errors, '[', '(');
  throw std::runtime_error(script + '\n' + errors);
}

void build(const Project& project, const std::string& arguments) {
  project.copy("tests/frameworks/programs");
  run(project, "saber build --name app -- sh -c 'cd programs; $CXX means.cpp " + arguments + " -o ../t'");
}

class GoogleTest : public Test {
protected:
  static void SetUpTestSuite() {
    project = std::make_unique<Project>();
    build(*project, "with_gtest.cpp -lgtest_main -lgtest");
    run(*project, "cp -r .saber unrecorded");
  }
  static void TearDownTestSuite() { project.reset(); }
  void SetUp() override { run(*project, "rm -r .saber; cp -r unrecorded .saber"); }

  static inline std::unique_ptr<Project> project;
};

TEST_F(GoogleTest, FixturesAndSuitesFailAndASkippedTestIsNeither) {
  EXPECT_THAT(run(*project, "saber record -- ./t"), HasSubstr("5 passed, 5 failed, 1 skipped.\n"
                                                              "  failed: FailingSuite.SetUpTestSuite()\n"
                                                              "  failed: Mean.Bug\n"
                                                              "  failed: Throwing.Constructor\n"
                                                              "  failed: ThrowingSuite.SetUpTestSuite()\n"
                                                              "  failed: Untidy.TearDownTestSuite()\n"));
  EXPECT_THAT(
      run(*project, "saber profiles export p.xml; saber profiles import p.xml; saber profiles export -"),
      ContainsRegex("\"Mean.Skipped\"[^>]*outcome=\"skipped\""));
  EXPECT_THAT(
      run(*project, "saber detect --use-case debug"),
      AllOf(HasSubstr("2 faulty and 3 valid tests"), HasSubstr("mean_good"), HasSubstr(kFoundTheFix)));
}

// Mean.Bug is in the second shard of all the tests, and in the first when it runs alone.
TEST_F(GoogleTest, AShardIsRunAgain) {
  run(*project, "GTEST_TOTAL_SHARDS=2 GTEST_SHARD_INDEX=1 saber record -- ./t --gtest_filter='Mean.*'");
  EXPECT_THAT(run(*project, "saber detect --use-case debug"), HasSubstr(kFoundTheFix));
}

TEST_F(GoogleTest, AShardThatAScriptPicksIsRunAgain) {
  run(*project, "GTEST_FILTER='Mean.*' saber record -- sh -c 'GTEST_TOTAL_SHARDS=2 GTEST_SHARD_INDEX=1 ./t'");
  EXPECT_THAT(run(*project, "saber detect --use-case debug"), HasSubstr(kFoundTheFix));
}

TEST_F(GoogleTest, TheShardOfTheRerunsOwnEnvironmentIsIgnored) {
  run(*project, "saber record -- ./t --gtest_filter='Mean.*'");
  EXPECT_THAT(run(*project, "GTEST_TOTAL_SHARDS=9 GTEST_SHARD_INDEX=8 saber detect --use-case debug"),
              HasSubstr(kFoundTheFix));
}

void expectDoctestCasesApart(const std::string& flags) {
  const Project project;
  build(project, "with_doctest.cpp " + flags);
  EXPECT_THAT(run(project, "saber record -- ./t"),
              HasSubstr("2 passed, 1 failed.\n  failed: nine / mean, of two\n"));
  EXPECT_THAT(run(project, "saber detect --use-case debug"), HasSubstr(kFoundTheFix));
}

TEST(Doctest, CasesOfOneNameInDifferentSuitesStayApart) {
  expectDoctestCasesApart("");
}

TEST(Doctest, WorksWithoutTheFieldThatOldVersionsLack) {
  expectDoctestCasesApart("-DtestCaseSuccess=renamedField");
}

TEST(WholeProgram, Status77IsASkip) {
  const Project project;
  project.write("skips.c", "int half(int n) { return n / 2; }\nint main(void) { return half(154); }\n");
  EXPECT_THAT(run(project, "saber build -- sh -c '$CC skips.c -o t'; saber record -- ./t"),
              HasSubstr("0 passed, 0 failed, 1 skipped."));
}

}  // namespace
}  // namespace saber::testing
