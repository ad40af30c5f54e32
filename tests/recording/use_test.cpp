// What recordings are for: replay, substitution, and exchange as XML.
#include <gmock/gmock.h>

#include "core/reason.h"
#include "driver/driver.h"
#include "driver/recording/substitution.h"
#include "tests/recording/project.h"
#include "tests/support/catch2.h"

namespace saber::testing {
namespace {

using evidence::Output;
using evidence::Pointee;
using evidence::ReturnValue;
using recording::Rerun;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using enum TestOutcome;

evidence::Study studyOf(Project& project, const std::string& name) {
  driver::Driver driver(project.program(), project.workspace(), {});
  const FunctionId function = project.function(name);
  driver.study({&function, 1});
  return driver.studyOf(function);
}

void expectAllReplayed(Project& project, const Recording& recording,
                       std::initializer_list<const char*> names) {
  driver::Driver driver(project.program(), project.workspace(), {});
  for (const char* name : names) {
    const FunctionId function = project.function(name);
    driver.study({&function, 1});
    EXPECT_EQ(driver.studyOf(function).replayed, project.calls(recording, name).size()) << name;
    EXPECT_EQ(driver.studyOf(function).dropped, 0U) << name;
  }
}

TEST(Replay, ReproducesCallsOfC) {
  expectAllReplayed(kinds(), kinds().record({"./kinds"}),
                    {"add", "is_odd", "sum", "largest", "shout", "zeros", "mirror", "doubled", "push",
                     "twice", "number_of", "count_up", "ignores"});
}

TEST(Replay, ReproducesCallsOfCpp) {
  shop().forgetRecordings();
  expectAllReplayed(shop(), shop().record({"./shop"}),
                    {"trimmed", "sortPrices", "initials", "lastWord", "share", "countAll", "checked",
                     "Till::ring", "Till::takings"});
}

TEST(Replay, DropsAndCountsACallThatGivesOtherOutputs) {
  shop().record({"./shop"});
  EXPECT_EQ(studyOf(shop(), "ticket").replayed, 0U);
  EXPECT_EQ(studyOf(shop(), "ticket").dropped, 1U);
}

// Each is studied first, so these also show that a cached study does not outlive new recordings.
TEST(Replay, ReachesABranchThatNoSearchDoes) {
  kinds().forgetRecordings();
  EXPECT_THAT(studyOf(kinds(), "is_password").branches, ::testing::Contains(false));
  kinds().record({"./kinds"});
  EXPECT_THAT(studyOf(kinds(), "is_password").branches, Each(true));
}

TEST(Replay, SuppliesObjectsToAMethodThatNoTestCalls) {
  shop().forgetRecordings();
  constexpr auto kRecorded = static_cast<std::size_t>(evidence::InputOrigin::Recorded);
  EXPECT_EQ(studyOf(shop(), "Till::dearest").origins[kRecorded], 0U);
  shop().record({"./shop"});
  const evidence::Study study = studyOf(shop(), "Till::dearest");
  EXPECT_GT(study.origins[kRecorded], 0U);
  EXPECT_THAT(study.branches, Each(true));
}

TEST(Replay, TellsApartMethodsThatChangeACyclicObjectDifferently) {
  Project project("$CXX ring.cpp -o ring");
  project.record({"./ring"});
  driver::Driver driver(project.program(), project.workspace(), {});
  const evidence::FunctionPair pair{project.function("Ring::add"), project.function("Ring::subtract")};
  driver.study(pair);
  ASSERT_TRUE(driver.studyOf(pair[0]).analysed());
  ASSERT_TRUE(driver.studyOf(pair[1]).analysed());
  EXPECT_TRUE(driver.compare(std::vector<driver::CompareRequest>{{pair}}).at(0).witness);
}

TEST(Replay, ARecordedCallTellsTwoFunctionsApartAndMayCountLess) {
  kinds().forgetRecordings();
  const auto compare = [] {
    driver::Driver driver(kinds().program(), kinds().workspace(), {});
    const evidence::FunctionPair pair{kinds().function("is_password"), kinds().function("is_rude")};
    driver.study(pair);
    return driver.compare(std::vector<driver::CompareRequest>{{pair}}).at(0);
  };
  kinds().record({"./kinds"});
  ASSERT_TRUE(compare().witness);
  EXPECT_EQ(compare().sides[0].lessRelevantProfiles, 0U);
  kinds().record({"./kinds"}, {"--less-relevant", "*"});
  EXPECT_EQ(compare().sides[0].lessRelevantProfiles, 1U);
  kinds().forgetRecordings();
}

class Substitution : public ::testing::Test {
protected:
  // Replaces the first call that the first of the tests made.
  static Rerun rerun(Project& project, const Recording& recording, const char* function,
                     const std::vector<std::string>& tests, std::vector<evidence::Output> outputs) {
    std::vector<Hash> keys;
    for (const std::string& name : tests) keys.push_back(testNamed(recording, name).key());
    const FunctionId id = project.function(function);
    const auto call =
        std::find_if(recording.calls.begin(), recording.calls.end(), [&](const RecordedCall& each) {
          return each.function == project.program().key(id) && each.test == keys[0];
        });
    const recording::Replacement replacement{&*call, std::move(outputs)};
    return recording::substitute(project.program(), project.recordings(), id, {&replacement, 1}, keys);
  }

  Rerun rerun(const char* function, const std::vector<std::string>& tests,
              std::vector<evidence::Output> outputs) const {
    return rerun(shop(), recorded_, function, tests, std::move(outputs));
  }

  // The framework's own code is compiled here, which is slow, so one test does all that needs it.
  static void expectSingleTestsOf(const std::string& inputs) {
    Project project("$CXX " + inputs + " -o tests");
    const Recording recording = project.record({"./tests"});
    EXPECT_EQ(testNamed(recording, "small ones").outcome, Passed);
    EXPECT_EQ(testNamed(recording, "large, even").outcome, Failed);
    EXPECT_THAT(project.calls(recording, "half", "small ones"), ElementsAre("n = 10 -> 5", "n = 6 -> 3"));
    EXPECT_THAT(
        rerun(project, recording, "half", {"large, even"}, {{evidence::ReturnValue{}, Value::integer(150)}})
            .outcomes,
        ElementsAre(Passed));
  }

  const Recording recorded_ = shop().record({"./shop"});
};

TEST_F(Substitution, OfANumber) {
  const std::vector<std::string> tests{"Half.Large", "Half.Small", "Half.Twice"};
  const Rerun right = rerun("half", tests, {{evidence::ReturnValue{}, Value::integer(150)}});
  EXPECT_THAT(right.outcomes, ElementsAre(Passed, Passed, Failed));
  EXPECT_EQ(right.replaced, 1U);
  EXPECT_THAT(rerun("half", tests, {{evidence::ReturnValue{}, Value::integer(151)}}).outcomes,
              ElementsAre(Failed, Passed, Failed));
}

TEST_F(Substitution, GivesTheCallsThatATestMakesOnceItGetsFurther) {
  const Rerun first = rerun("half", {"Half.Twice"}, {{evidence::ReturnValue{}, Value::integer(200)}});
  EXPECT_THAT(first.outcomes, ElementsAre(Failed));
  EXPECT_THAT(shop().calls({.calls = first.others}, "half"), ElementsAre("n = 200 -> 200"));
}

TEST_F(Substitution, OfStringsAndContainers) {
  EXPECT_THAT(rerun("trimmed", {"Text.Short"}, {{evidence::ReturnValue{}, Value::text("a")}}).outcomes,
              ElementsAre(Passed));
  EXPECT_THAT(rerun("trimmed", {"Text.Trimmed"},
                    {{evidence::ReturnValue{}, Value::text("more than fifteen characters")}})
                  .outcomes,
              ElementsAre(Passed));
  const Value sorted = Value::list({Value::integer(1), Value::integer(2), Value::integer(3)});
  EXPECT_THAT(rerun("sortPrices", {"Prices.Sorted"}, {{evidence::Pointee{0}, sorted}}).outcomes,
              ElementsAre(Passed));
}

TEST_F(Substitution, BehindPointers) {
  const evidence::Pointee letters{1, evidence::Pointee::Extent::String};
  EXPECT_THAT(rerun("initials", {"Text.Initials"}, {{letters, Value::text("AK")}}).outcomes,
              ElementsAre(Passed));
  EXPECT_THROW(rerun("initials", {"Text.Initials"}, {{letters, Value::text("A.K.")}}), Unsupported);
  EXPECT_THAT(
      rerun("lastWord", {"Text.LastWord"}, {{evidence::ReturnValue{}, {ValueKind::Place, 0, 4}}}).outcomes,
      ElementsAre(Passed));
}

TEST_F(Substitution, SkipsACallThatCrashed) {
  EXPECT_THAT(rerun("share", {"Share.Nobody"}, {{evidence::ReturnValue{}, Value::integer(0)}}).outcomes,
              ElementsAre(Passed));
  EXPECT_THROW(rerun("share", {"Share.Nobody"}, {}), Unsupported);
}

TEST_F(Substitution, RefusesAValueOfAnotherType) {
  EXPECT_THROW(rerun("half", {"Half.Large"}, {{evidence::ReturnValue{}, Value::text("x")}}), Unsupported);
}

TEST_F(Substitution, UnderCatch2) {
  expectSingleTestsOf("half_catch.cpp " + kCatch2Libraries);
}
TEST_F(Substitution, UnderDoctest) {
  expectSingleTestsOf("half_doctest.cpp");
}

TEST(Catch2Version3, GivesEachCaseItsOutcomeWithEitherLinker) {
  if (!kHasCatch2Version3) GTEST_SKIP() << "Catch2 3 is not installed";
  Project project("$CXX -c outcomes_catch.cpp && $CXX outcomes_catch.o -o bfd " + kCatch2Libraries +
                  " && $CXX outcomes_catch.o -o lld -fuse-ld=lld -no-pie " + kCatch2Libraries);
  for (const std::string program : {"./bfd", "./lld"}) {
    const Recording recording = project.record({program, "--order", "decl"});
    for (const auto& [name, outcome] : std::map<std::string, TestOutcome>{{"is skipped", Skipped},
                                                                          {"fails in one section", Failed},
                                                                          {"throws", Failed},
                                                                          {"may fail", Passed},
                                                                          {"should fail", Failed},
                                                                          {"has a fixture", Passed},
                                                                          {"aborts", Crashed}})
      EXPECT_EQ(testNamed(recording, name).outcome, outcome) << name << " in " << program;
    EXPECT_TRUE(project.run({program, "has a fixture"}).succeeded());
  }
}

std::string profilesOf(const std::string& calls) {
  return "<profiles format=\"1\">\n<recording codebase=\"app\">\n<test name=\"by hand\">\n" + calls +
         "\n</test></recording></profiles>\n";
}

host::Finished import(Project& project, const std::string& xml) {
  host::writeFile(project.folder() / "in.xml", xml);
  return project.saber({"profiles", "import", "in.xml"});
}

constexpr const char* kWritten = R"(
  <call function="is_password">
    <input name="text"><text>open sesame</text></input>
    <output name="return"><integer>1</integer></output>
  </call>
  <call function="is_password">
    <input name="text"><text> \xff]]&gt;\n</text></input>
    <output name="return"><integer>1</integer></output>
  </call>
  <call function="sum">
    <input name="values"><list><integer>-4</integer><integer>9</integer></list></input>
    <input name="count"><integer>2</integer></input>
    <output name="return"><integer>5</integer></output>
  </call>
  <call function="mirror">
    <input name="p"><record><integer>65</integer><real>0.1</real><integer>2</integer></record></input>
    <output name="return"><record><integer>65</integer><real>-0.1</real><integer>2</integer></record></output>
  </call>)";

TEST(Profiles, TheRoundTripLosesNothing) {
  for (const auto& [project, program] : {std::pair(&kinds(), "./kinds"), std::pair(&shop(), "./shop")}) {
    project->forgetRecordings();
    project->record({"env", "LANGUAGE= \t<&>\"\\x41\xff]]> ", "BLANK= ", program}, {"--less-relevant", "*s"});
    if (project == &kinds()) ASSERT_EQ(import(*project, profilesOf(kWritten)).errors, "");
    const std::vector<Recording> stored = project->recordings().all();
    const std::string xml = project->saber({"profiles", "export", "-"}).output;

    project->forgetRecordings();
    ASSERT_EQ(import(*project, xml).errors, "");
    EXPECT_TRUE(project->recordings().all() == stored) << program;
    EXPECT_THAT(xml,
                HasSubstr(project == &kinds() ? "<summary>add(a = 2, b = 3): 5</summary>" : "Half.Large"));
    project->forgetRecordings();
  }
}

TEST(Profiles, OneWrittenByHandIsTestimonyIfItIsTrue) {
  kinds().forgetRecordings();
  EXPECT_EQ(import(kinds(), profilesOf(kWritten)).output, "Imported 4 calls of 1 test.\n");
  const evidence::Study study = studyOf(kinds(), "is_password");
  EXPECT_THAT(study.branches, Each(true));
  EXPECT_EQ(study.replayed, 1U);
  EXPECT_EQ(study.dropped, 1U);
  EXPECT_EQ(studyOf(kinds(), "sum").replayed, 1U);
  EXPECT_EQ(studyOf(kinds(), "mirror").replayed, 1U);
  kinds().forgetRecordings();
}

TEST(Profiles, AFaultNamesItsLineAndImportsNothing) {
  kinds().forgetRecordings();
  const std::string sound = R"(<call function="is_odd"><input name="n"><integer>1</integer></input></call>)";
  for (const auto& [call, message] : std::vector<std::pair<std::string, std::string>>{
           {"<call function=is_odd/>", "malformed XML"},
           {"<cal/>", "<cal> does not belong here"},
           {R"(<call function="is_odd" retruned="false"/>)", "no attribute `retruned`"},
           {R"(<call function="is_even"/>)", "is_even"},
           {R"(<call function="is_odd"/>)", R"(needs an <input name="n">)"},
           {R"(<call function="is_odd"><input name="m"><integer>1</integer></input></call>)",
            "has no input `m`; it has n"},
           {R"(<call function="is_odd"><input name="n"><integer>-1</integer></input></call>)",
            "cannot hold -1"},
           {R"(<call function="is_odd"><input name="n"><integer>1x</integer></input></call>)",
            "decimal number"},
           {R"(<call function="is_odd"><input name="n"><text>\q</text></input></call>)", "backslash"},
           {R"(<call function="is_odd"><before><root position="0" block="0"/></before></call>)",
            "that it lacks"}}) {
    const host::Finished finished = import(kinds(), profilesOf(sound + "\n" + call));
    EXPECT_EQ(finished.status, 2) << call;
    EXPECT_THAT(finished.errors, HasSubstr("in.xml:5: ")) << call;
    EXPECT_THAT(finished.errors, HasSubstr(message)) << call;
  }
  EXPECT_THAT(import(kinds(), "<profiles format=\"2\"/>").errors, HasSubstr("format 2"));
  EXPECT_THAT(import(kinds(), "").errors, HasSubstr("in.xml:1: "));
  EXPECT_TRUE(kinds().recordings().all().empty());
}

}  // namespace
}  // namespace saber::testing
