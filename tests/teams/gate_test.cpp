#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "host/files.h"
#include "tests/end_to_end/harness.h"
#include "tests/support/source_tree.h"
#include "tests/teams/sources.h"

namespace saber::testing {
namespace {

using namespace ::testing;

class Gate : public Test {
protected:
  void SetUp() override {
    project_.write("src/a.c", digitSumByLoop("digit_sum") + bitCount("bits"));
    project_.write("src/b.c", digitSumByRecursion("cross_sum"));
    project_.output({"detect", "src", "--write-baseline", "known.json"});
  }

  host::Finished check(const Words& paths = {"src"}) const {
    Words words{"detect", "--baseline", "known.json", "--fail-on-new"};
    words.insert(words.end(), paths.begin(), paths.end());
    return project_.saber(words);
  }

  void expectToPass(const char* change, const Words& paths = {"src"}) const {
    const host::Finished run = check(paths);
    EXPECT_EQ(run.status, 0) << change << '\n' << run.errors;
    EXPECT_THAT(run.output, AllOf(HasSubstr("Found 1 set of duplicates"), HasSubstr("known.json: nothing")))
        << change;
  }

  Project project_;
};

TEST_F(Gate, PassesWhileKnownClonesAreMovedEditedAndRenamed) {
  expectToPass("none");
  const std::string before = project_.read("known.json");
  project_.write("src/a.c", "\n\n" + bitCount("bits") + "// Moved.\n" + digitSumByLoop("digit_sum"));
  expectToPass("moved within its file");
  project_.output({"detect", "src", "--write-baseline", "again.json"});
  EXPECT_EQ(project_.read("again.json"), before);

  project_.write("src/b.c",
                 "unsigned cross_sum(unsigned v) { return v ? cross_sum(v / 10) + v % 10 : 0; }\n");
  expectToPass("edited");
  project_.write("src/a.c", bitCount("bits"));
  project_.write("src/c.c", digitSumByLoop("sum_of_digits") +
                                "unsigned alias(unsigned x) { return sum_of_digits(x); }\n");
  expectToPass("renamed, in another file, and wrapped");
  ASSERT_TRUE(project_.shell("mv src elsewhere && rm -r .saber").succeeded());
  expectToPass("in a folder of another name", {"elsewhere"});
}

TEST(BaselineOfTheFirstRelease, PassesOnUnchangedCodeAndFailsOnANewCopy) {
  const Project project;
  for (const char* file : {"src/text.cpp", "known.json"})
    project.write(file, host::readFile(sourceTree() / "tests/teams/first-release" / file));
  const Words gate{"detect", "src", "--baseline", "known.json", "--fail-on-new"};
  EXPECT_THAT(project.output(gate), HasSubstr("Found 1 "));
  project.write("src/more.c", digitSumByLoop("digit_sum") + digitSumByRecursion("cross_sum"));
  EXPECT_EQ(project.saber(gate).status, 1);
}

TEST_F(Gate, PassesWhenCodeBasesOverlap) {
  expectToPass("a file is indexed again on its own", {"src/a.c"});
  EXPECT_THAT(project_.output({"report"}), HasSubstr("repeated: 2 functions in src/a.c"));
  EXPECT_THAT(project_.output({"detect", "--subject", "src:digit_sum"}),
              HasSubstr("Found 1 set of duplicates"));
}

TEST_F(Gate, FailsWhenACloneIsAdded) {
  project_.write("src/c.c", bitCount("ones"));
  const host::Finished run = check();
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.errors, HasSubstr("ones (src/c.c:1) behaves like bits (src/a.c:6)"));
  EXPECT_THAT(run.output, AllOf(ContainsRegex("ones.unsigned( int)? x. +new"), Not(HasSubstr("digit_sum"))));
  EXPECT_THAT(project_.output({"report", "--verbose"}), HasSubstr("digit_sum"));
  const nlohmann::json groups = project_.json({"detect", "--baseline", "known.json"}).at("groups");
  ASSERT_THAT(groups, SizeIs(2));
  EXPECT_NE(groups[0].at("new"), groups[1].at("new"));

  project_.write("src/c.c", "// saber: ignore\n" + bitCount("ones"));
  expectToPass("silenced");
}

TEST_F(Gate, FailsOnACopyWithAChangeButNotOnAFunctionBuiltOnAnother) {
  project_.write("src/c.c",
                 "int bits(unsigned);\nint special(unsigned x) { return x == 77 ? 0 : bits(x); }\n");
  expectToPass("a special case of a function");
  project_.write("src/c.c", "int special(unsigned x) { return x == 77 ? 0 : __builtin_popcount(x); }\n");
  EXPECT_THAT(check().errors, HasSubstr("special (src/c.c:1) is a near twin of bits"));
}

TEST_F(Gate, FailsOnOneMoreCopyOfAKnownClone) {
  project_.write("src/0.c", "static " + digitSumByLoop("digit_sum"));
  EXPECT_THAT(check(), AllOf(testing::Field(&host::Finished::status, 1),
                             testing::Field(&host::Finished::errors,
                                            HasSubstr("digit_sum (src/0.c:1) behaves like"))));
  ASSERT_TRUE(project_.shell("rm src/0.c && cp -r src copy").succeeded());
  EXPECT_EQ(check({"src", "copy"}).status, 1);
}

TEST_F(Gate, ReadsABaselineHoweverItWasSavedAndRefusesAnyOther) {
  const std::string clean = project_.read("known.json");
  std::string saved = "\xef\xbb\xbf";
  for (const char c : nlohmann::json::parse(clean).dump(1)) saved += c == '\n' ? "\r\n" : std::string(1, c);
  project_.write("known.json", saved);
  expectToPass("a mark, CRLF, and keys in another order");

  const std::pair<std::string, const char*> faults[] = {
      {clean.substr(0, clean.size() / 2), "is not valid JSON on line"},
      {"", "is not valid JSON on line 1"},
      {"{\n<<<<<<< HEAD\n", "has a merge conflict on line 2"},
      {project_.output({"report", "--format", "json"}), "is not a baseline"},
      {std::string(100'000, '['), "is not a baseline"},
      {R"({"saber_baseline": 2})", "use a newer saber"},
      {R"({"saber_baseline": 1, "clones": [[{"name": 1}]]})", "lacks the string \"name\""}};
  for (const auto& [text, cause] : faults) {
    project_.write("known.json", text);
    const host::Finished run = check();
    EXPECT_EQ(run.status, 2) << cause;
    EXPECT_THAT(run.errors, HasSubstr(cause));
  }
  EXPECT_THAT(project_.saber({"detect", "--fail-on-new"}).errors, HasSubstr("needs --baseline"));
  EXPECT_THAT(project_.saber({"detect", "--baseline", "gone"}).errors, HasSubstr("--write-baseline gone"));
}

TEST_F(Gate, NeitherPassesNorReplacesTheBaselineWhenNothingIsAnalysed) {
  const std::string before = project_.read("known.json");
  EXPECT_EQ(check({"--exclude", "*", "--write-baseline", "known.json"}).status, 3);
  EXPECT_EQ(project_.read("known.json"), before);
}

}  // namespace
}  // namespace saber::testing
