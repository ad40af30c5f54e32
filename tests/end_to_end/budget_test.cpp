// A run that is cut short reports what it has, and the next one ends as if it had never been stopped.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/end_to_end/harness.h"

namespace saber::testing {
namespace {

using Json = nlohmann::json;

Json withoutStats(Json result) {
  result.erase("stats");
  return result;
}

class Budget : public ::testing::Test {
protected:
  void SetUp() override {
    project.copy("samples/lookalikes");
    project.output({"index", "lookalikes"});
  }

  void expectNextRunToBeWhole() const {
    const Json resumed = withoutStats(project.json({"detect"}));
    EXPECT_TRUE(resumed.at("undone").is_null());
    EXPECT_EQ(resumed, withoutStats(project.json({"detect", "lookalikes", "--workspace", "cold"})));
  }

  Project project;
};

TEST_F(Budget, NoRoomForAnyFunctionIsNotNoClones) {
  const host::Finished run = project.saber({"detect", "--memory-limit", "1"});
  EXPECT_EQ(run.status, 3);
  EXPECT_NE(run.errors.find("stopped at the memory limit, with 5 functions"), std::string::npos)
      << run.errors;
}

TEST_F(Budget, WhatIsKnownIsReportedWithWhatIsLeft) {
  project.output({"list"});
  const Json partial = project.json({"detect", "--memory-limit", "1", "--write-baseline", "baseline.json"});
  EXPECT_EQ(partial.at("undone").at("cause"), "memory-limit");
  EXPECT_EQ(partial.at("undone").at("functions"), 0);
  EXPECT_GT(partial.at("undone").at("pairs"), 0);
  EXPECT_TRUE(partial.at("clones").empty());
  EXPECT_FALSE(std::filesystem::exists(project.path() / "baseline.json"));
  expectNextRunToBeWhole();
}

// saber opens the log, a pipe here, when its first job ends. A terminal signals the whole process group.
TEST_F(Budget, CtrlCLosesNothing) {
  const host::Finished run = project.shell(
      "mkfifo jobs; SABER_JOB_LOG=jobs setsid saber detect -j 1 >/dev/null & "
      "exec 3<jobs; kill -INT -$!; wait $!");
  // It may have finished first.
  EXPECT_TRUE(run.status == 130 || run.status == 0) << run.errors;
  expectNextRunToBeWhole();
}

}  // namespace
}  // namespace saber::testing
