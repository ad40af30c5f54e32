// What the solver adds to `compare`, `list` and `amplify`.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/end_to_end/harness.h"

namespace saber::testing {
namespace {

using ::testing::HasSubstr;
using Json = nlohmann::json;

class Proofs : public ::testing::Test {
protected:
  Proofs() {
    project_.copy("tests/end_to_end/programs/proofs");
    project_.output({"index", "proofs"});
  }

  Json compare(const std::string& name) const { return project_.json({"compare", name + "_a", name + "_b"}); }

  Project project_;
};

TEST_F(Proofs, EachKindIsNamed) {
  const std::pair<const char*, const char*> cases[] = {
      {"same", "identical"}, {"digits", "exhaustive"}, {"average", "solver"}};
  for (const auto& [name, kind] : cases) {
    const Json pair = compare(name);
    EXPECT_EQ(pair.at("verdict"), "equivalent") << name;
    EXPECT_EQ(pair.at("proof"), Json({{"kind", kind}, {"bound", nullptr}})) << name;
  }
  EXPECT_THAT(project_.output({"compare", "average_a", "average_b"}), HasSubstr("proved by the solver"));
}

TEST_F(Proofs, ABoundIsStated) {
  EXPECT_THAT(compare("ones").at("proof").at("bound").get<std::string>(), HasSubstr("loops of up to "));
}

TEST_F(Proofs, ACounterexampleBecomesAWitness) {
  const Json pair = compare("rare");
  EXPECT_EQ(pair.at("verdict"), "differs");
  EXPECT_EQ(pair.at("proof"), nullptr);
  EXPECT_THAT(pair.at("witness").at("input").get<std::string>(), HasSubstr("n = "));
}

TEST_F(Proofs, TheSameBitsWithAnotherSignAreNoProof) {
  const Json pair = compare("signs");
  EXPECT_EQ(pair.at("verdict"), "differs");
  EXPECT_EQ(pair.at("proof"), nullptr);
}

TEST_F(Proofs, WhatTheSolverCannotReadFallsBackOnSearch) {
  const Json pair = compare("extended");
  EXPECT_EQ(pair.at("verdict"), "equivalent");
  EXPECT_EQ(pair.at("proof"), nullptr);
}

TEST_F(Proofs, DetectGivesTheSameResultForAnyNumberOfJobs) {
  const auto detect = [&](const std::string& jobs) {
    project_.output({"index", "--workspace", jobs, "proofs"});
    Json result = project_.json({"detect", "--workspace", jobs, "-j", jobs});
    result.erase("stats");
    return result;
  };
  const Json serial = detect("1");
  EXPECT_THAT(serial.at("findings").dump(), HasSubstr("duplicate"));
  EXPECT_EQ(serial, detect("3"));
}

TEST_F(Proofs, AHardBranchIsTakenAndADeadOneIsForgiven) {
  const Json pair = compare("locked");
  EXPECT_EQ(pair.at("verdict"), "equivalent");
  EXPECT_EQ(pair.at("proof"), nullptr);
  EXPECT_EQ(project_.detect({}).function("locked_a").at("branches").at("covered"), 3);
}

TEST_F(Proofs, AmplifyTakesAHardBranchAndNamesADeadOne) {
  const std::string report = project_.output({"amplify", "locked_a", "-o", "tests.cpp"});
  EXPECT_THAT(report, HasSubstr("3 by new tests"));
  EXPECT_THAT(report, HasSubstr("it is dead"));
}

TEST_F(Proofs, AmplifyWritesNoTestForADeadBranch) {
  const auto finished = project_.saber({"amplify", "locked_a", "--branch", "55:true", "-o", "tests.cpp"});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.output + finished.errors, HasSubstr("is dead"));
}

}  // namespace
}  // namespace saber::testing
