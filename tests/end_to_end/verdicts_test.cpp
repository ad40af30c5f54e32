// Pairs that agree on ordinary inputs, and what `compare` and `refactor` must say about them.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/end_to_end/harness.h"

namespace saber::testing {
namespace {

using ::testing::HasSubstr;
using Json = nlohmann::json;

class Verdicts : public ::testing::Test {
protected:
  Verdicts() {
    project_.copy("tests/end_to_end/programs/verdicts");
    project_.output({"index", "verdicts"});
  }

  Json compare(const std::string& name) const { return project_.json({"compare", name + "_a", name + "_b"}); }

  Project project_;
};

TEST_F(Verdicts, EachCaveatComesWithItsInput) {
  const std::tuple<const char*, const char*, const char*> cases[] = {
      {"asserts", "fault", "n = 77"},
      {"past_size", "fault", "items = {0}"},
      {"locks", "fault", "index = "},
      {"widens", "overflow", "kib = "},
      {"halves", "hang", "n = -1"},
      {"turn", "aliasing", "to = from"},
      {"shifts", "aliasing", "by = items[0]"},
      {"boxes", "allocation", "allocation 1 = null"},
      {"spans", "ownership", "text = \"\""},
      {"logs", "message", "n = 61"},
      {"thirds", "rounding", "x = "},
      {"sizes", "rounding", "x = -0.0"},
      {"grows", "fault", "capacity of empty buffers = 0"},
      {"duplicates", "ownership", "allocation 2 = null"},
      {"pads", "unused_bytes", "text = "}};
  for (const auto& [name, kind, input] : cases) {
    SCOPED_TRACE(name);
    const Json pair = compare(name);
    EXPECT_EQ(pair.at("verdict"), "compatible");
    ASSERT_EQ(pair.at("caveats").size(), 1U);
    EXPECT_EQ(pair.at("caveats")[0].at("kind"), kind);
    EXPECT_THAT(pair.at("caveats")[0].at("candidate_input").get<std::string>(), HasSubstr(input));
  }
}

TEST_F(Verdicts, AllThatACallerCanSeeMakesAWitness) {
  const std::pair<const char*, const char*> cases[] = {{"sets_errno", "errno = 33"},
                                                       {"exits", "calls exit(3)"},
                                                       {"zone", "time zone = UTC"},
                                                       {"remembers", "call 1: n = 1"},
                                                       {"reads", "stream position = 1"},
                                                       {"swaps", "p.x"},
                                                       {"constant", "result.y = 2"},
                                                       {"scales", "grams = "},
                                                       {"cases", "other = "},
                                                       {"too_long", "std::length_error"},
                                                       {"stale", "errno = 34"},
                                                       {"asks", "$COLUMNS = "},
                                                       {"codes", "its fields = {22}"},
                                                       {"appends", "items = {0}"},
                                                       {"hexes", "stream format"},
                                                       {"spaces", "65536 * "}};
  for (const auto& [name, shown] : cases) {
    const Json pair = compare(name);
    EXPECT_EQ(pair.at("verdict"), "differs") << name;
    EXPECT_THAT(pair.at("witness").dump(), HasSubstr(shown)) << name;
  }
}

TEST_F(Verdicts, WhatNoCallerCanSeeMakesNoDifference) {
  for (const char* name : {"caches", "copies", "dead", "sums"})
    EXPECT_EQ(compare(name).at("verdict"), "equivalent") << name;
}

TEST_F(Verdicts, TheLocaleIsACaveatOnlyInACodeBaseThatSetsOne) {
  EXPECT_EQ(compare("prices").at("verdict"), "equivalent");
  project_.write("verdicts/start.c", "#include <locale.h>\nvoid start(void) { setlocale(LC_ALL, \"\"); }\n");
  const Json caveats = compare("prices").at("caveats");
  ASSERT_EQ(caveats.size(), 1U);
  EXPECT_EQ(caveats[0].at("kind"), "locale");
  EXPECT_EQ(caveats[0].at("side"), "subject");
}

TEST_F(Verdicts, ABranchThatNoCallTookIsNamed) {
  const Json pair = compare("hidden");
  EXPECT_EQ(pair.at("verdict"), "inconclusive");
  EXPECT_THAT(pair.at("reason").get<std::string>(),
              HasSubstr("hidden_b has a branch that no call took, on line "));
}

TEST_F(Verdicts, ASharedCalleeThatGetsOtherConstantsMustBeCovered) {
  const Json pair = compare("flags");
  EXPECT_EQ(pair.at("verdict"), "inconclusive");
  EXPECT_THAT(pair.at("reason").get<std::string>(), HasSubstr("they differ in constants"));
}

TEST_F(Verdicts, ABranchOnWhichBothFaultHasNotBeenCompared) {
  const Json pair = compare("cut_short");
  EXPECT_EQ(pair.at("verdict"), "inconclusive");
  EXPECT_THAT(pair.at("reason").get<std::string>(), HasSubstr("has a branch that no call took"));
}

TEST_F(Verdicts, ACalleeThatFailingCallsDidNotGetToHasNotBeenCompared) {
  EXPECT_NE(compare("cut_off").at("verdict"), "equivalent");
}

TEST_F(Verdicts, AReplacementNeitherDropsACheckNorAddsACaveat) {
  const auto isOffered = [&](const char* subject) {
    return !project_.json({"detect", "--use-case", "refactor", "--all", "--subject", subject})
                .at("clones")
                .empty();
  };
  for (const char* subject : {"asserts_a", "asserts_b", "widens_a", "logs_b"})
    EXPECT_FALSE(isOffered(subject)) << subject;
  EXPECT_TRUE(isOffered("widens_b"));
}

TEST(TwoCodeBases, AMethodAndItsCopyHandleTheSameInputs) {
  const Project project;
  for (const std::string name : {"old", "new"}) {
    project.write(name + "/tally.cpp",
                  "#include <ostream>\n"
                  "class Tally { std::ostream* out_; unsigned sum_; public: explicit Tally(std::ostream& "
                  "out); Tally(); void add(unsigned n); };\n"
                  "Tally::Tally(std::ostream& out) : out_(&out), sum_(0) {}\n"
                  "Tally::Tally() : out_(nullptr), sum_(0) {}\n"
                  "void Tally::add(unsigned n) { if (out_) *out_ << n; sum_ += n; }\n");
    project.output({"index", "--name", name, name});
  }
  const Json pair = project.json({"compare", "old:Tally::add", "new:Tally::add"});
  EXPECT_EQ(pair.at("verdict"), "equivalent");
  EXPECT_EQ(pair.at("domain"), "same");
}

}  // namespace
}  // namespace saber::testing
