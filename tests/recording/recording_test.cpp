#include <gmock/gmock.h>

#include "core/print.h"
#include "core/wire.h"
#include "driver/recording/planner.h"
#include "driver/recording/sample.h"
#include "driver/recording/watched_run.h"
#include "tests/recording/project.h"

namespace saber::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::SizeIs;
using ::testing::UnorderedElementsAre;

Project& rough() {
  static Project project(
      "echo '{ global: cube; local: *; };' > cubes.map;"
      "$CC -shared -fPIC -fvisibility=hidden -Wl,--no-undefined -Wl,--version-script=cubes.map cubes.c -o "
      "libcubes.so;"
      "$CC rough.c -o rough");
  return project;
}

void expectKinds(Project& project, const Recording& recording) {
  const auto calls = [&](const char* function) { return project.calls(recording, function); };
  EXPECT_THAT(calls("add"), ElementsAre("a = 2, b = 3 -> 5"));
  EXPECT_THAT(calls("is_odd"), ElementsAre("n = 7 -> true"));
  EXPECT_THAT(calls("sum"),
              ElementsAre("values = {4, 7, 5}, count = 3 -> 16", "values = {7, 5}, count = 2 -> 12",
                          "values = {5}, count = 1 -> 5", "values = {}, count = 0 -> 0"));
  EXPECT_THAT(calls("largest"),
              ElementsAre("first = {4, 7, 5}, last = {} -> 7", "first = {9, 9}, last = {} -> 9",
                          "first = {8, 8}, last = {} -> 8"));
  EXPECT_THAT(calls("shout"), ElementsAre(R"(to = "", from = "abc" -> to = "ABC")"));
  EXPECT_THAT(calls("zeros"), ElementsAre(R"(bytes = "a\0""b", count = 3 -> 1)"));
  EXPECT_THAT(calls("mirror"),
              ElementsAre("p = {.tag = 'p', .x = 1.5, .low = 5} -> {.tag = 'p', .x = -1.5, .low = 5}"));
  EXPECT_THAT(calls("doubled"),
              ElementsAre("w = {.values = {1, 2, 3, 4, 5}} -> {.values = {2, 4, 6, 8, 10}}"));
  EXPECT_THAT(calls("push"), ElementsAre("list = {}, value = 1 -> {1}", "list = {1}, value = 2 -> {2, 1}"));
  EXPECT_THAT(calls("count_up"),
              ElementsAre("by = 2, total = 0 -> 2, total = 2", "by = 3, total = 2 -> 5, total = 5"));
  EXPECT_THAT(calls("ignores"), ElementsAre("freed = ?, n = 1 -> 2"));
}

TEST(Recording, AFullLogStillHasTheOutcomeAndWhatWasCalled) {
  const auto runWith = [](std::uint64_t fullLog) {
    recording::WatchedRun run({{"./kinds"}, kinds().folder().path()},
                              recording::makePlan(kinds().program(), "app"), {.fullLog = fullLog},
                              host::Output::Captured, std::nullopt);
    return std::pair(recording::testsOf(run.logs()), recording::sampleOf(run.logs()).size());
  };
  const auto [tests, calls] = runWith(1000);
  const auto [allTests, allCalls] = runWith(recorder::kFullLog);
  EXPECT_EQ(tests, allTests);
  EXPECT_GT(calls, 0U);
  EXPECT_LT(calls, allCalls);
}

TEST(Recording, KeepsEachKindOfArgument) {
  expectKinds(kinds(), kinds().record({"./kinds"}));
}

TEST(Recording, WorksOnAnOptimisedProgramAtAFixedAddress) {
  Project project("$CC -O2 -fno-pie -no-pie kinds.c -o kinds");
  const Recording recording = project.record({"./kinds"});
  EXPECT_THAT(project.calls(recording, "add"), ElementsAre("a = 2, b = 3 -> 5"));
  EXPECT_THAT(project.calls(recording, "shout"), ElementsAre(R"(to = "", from = "abc" -> to = "ABC")"));
  EXPECT_THAT(project.calls(recording, "sum"), Contains("values = {4, 7, 5}, count = 3 -> 16"));
}

TEST(Recording, AProgramThatIsNotRecordedIsAsThePlainOne) {
  ASSERT_TRUE(kinds().run({"clang-19", "kinds.c", "-o", "plain"}).succeeded());
  EXPECT_EQ(kinds().run({"./kinds"}).output, kinds().run({"./plain"}).output);
  const std::string needs = "llvm-readelf-19 --needed-libs $0";
  EXPECT_EQ(kinds().run({"sh", "-c", needs, "kinds"}).output,
            kinds().run({"sh", "-c", needs, "plain"}).output);
}

TEST(Recording, ALargeLocalThatIsNoLongerZeroedIsLeftOut) {
  Project project(
      "echo 'int peek(const char* p) { return p[0] + 1; }"
      " void pass(int i) { char b[8192]; b[0] = 65; if (i % 2000 == 0) peek(b); }"
      " int main(void) { for (int i = 0; i <= 2000; ++i) pass(i); }' > large.c; $CC large.c -o large");
  EXPECT_THAT(project.calls(project.record({"./large"}), "peek"),
              ElementsAre(R"(p = "A" -> 66)", "p = ? -> 66"));
}

TEST(Recording, KeepsFunctionPointersBySymbol) {
  const Hash twice = kinds().program().key(kinds().function("twice"));
  const Recording recording = kinds().record({"./kinds"});
  const auto call = std::find_if(recording.calls.begin(), recording.calls.end(),
                                 [&](const RecordedCall& each) { return each.function == twice; });
  ASSERT_NE(call, recording.calls.end());
  EXPECT_THAT(call->before.symbols, ElementsAre(Symbol{"negate", "kinds.c"}));
}

TEST(Recording, SamplesAcrossAllOfALongTest) {
  const auto calls = kinds().calls(kinds().record({"./kinds"}), "step");
  EXPECT_THAT(calls, SizeIs(24));
  EXPECT_EQ(calls.front(), "n = 1 -> 3");
  EXPECT_EQ(calls.back(), "n = 72065 -> 216195");
}

// A larger environment moves the stack, and the allocator's settings move the heap and fill it with other
// bytes.
TEST(Recording, DoesNotDependOnWhereMemoryLies) {
  for (const auto& [project, program] : {std::pair(&kinds(), "./kinds"), std::pair(&shop(), "./shop")}) {
    const Recording first = project->record({program});
    const Recording moved = project->record({"env", "PADDING=/tmp/" + std::string(5000, 'x'),
                                             "MALLOC_PERTURB_=85", "MALLOC_TOP_PAD_=9000000", program});
    EXPECT_TRUE(first.tests == moved.tests) << program;
    EXPECT_TRUE(first.calls == moved.calls) << program;
  }
}

TEST(Recording, KeepsTheCommandAndOnlyTheAllowedVariables) {
  ASSERT_TRUE(host::run({.arguments = {kinds().saberPath(), "record", "--", "./kinds"},
                         .directory = kinds().folder().path(),
                         .environment = {{"TZ", "UTC0"}, {"COLOUR", "red"}}})
                  .succeeded());
  const auto recordings = kinds().recordings();
  const TestCommand command = recordings.commandOf("app", recordings.tests("app").at(0).key());
  EXPECT_THAT(command.arguments, ElementsAre("./kinds"));
  EXPECT_TRUE(std::filesystem::equivalent(command.directory, kinds().folder().path()));
  EXPECT_THAT(command.environment, Contains(::testing::Pair("TZ", "UTC0")));
  EXPECT_THAT(command.environment, ::testing::Not(Contains(::testing::Key("COLOUR"))));
}

TEST(Recording, TellsGoogleTestsApart) {
  const Recording recording = shop().record({"./shop"});
  std::vector<std::string> failed;
  for (const RecordedTest& test : recording.tests) {
    if (test.outcome == TestOutcome::Failed) failed.push_back(test.name);
  }
  EXPECT_THAT(failed, UnorderedElementsAre("Half.Large", "Half.Twice", "Half.Many", "Untidy.FailsAfterwards",
                                           "Text.Trimmed", "Text.Short", "Text.Initials", "Text.LastWord",
                                           "Prices.Sorted"));
  EXPECT_EQ(testNamed(recording, "Share.Nobody").outcome, TestOutcome::Crashed);
  EXPECT_EQ(testNamed(recording, "Prices.Dies").outcome, TestOutcome::Passed);

  EXPECT_THAT(shop().calls(recording, "half", "Half.Small"), ElementsAre("n = 10 -> 5"));
  EXPECT_THAT(shop().calls(recording, "Till::ring", "Shop.Adds"), SizeIs(3));
  EXPECT_THAT(shop().calls(recording, "sortPrices"), ElementsAre("prices = {3, 2, 1} -> prices = {2, 3, 1}"));
  EXPECT_THAT(shop().calls(recording, "trimmed", "Text.Short"), ElementsAre(R"(text = " a " -> " a")"));
  EXPECT_THAT(shop().calls(recording, "countAll"),
              ElementsAre(R"(list = {1, 2}, map = {{"a", 4}, {"b", 5}}, more = null -> 7)"));
  EXPECT_THAT(shop().calls(recording, "Half_Small_Test::TestBody"), SizeIs(0));
  EXPECT_THAT(shop().calls(recording, "checked"), ElementsAre("n = -1 -> does not return"));
  EXPECT_THAT(testNamed(recording, "Half.Small").called,
              Contains(shop().program().key(shop().function("half"))));
}

TEST(Recording, TellsParameterisedTestsApart) {
  const Recording recording = shop().record({"./shop", "--gtest_filter=Some/*"});
  EXPECT_EQ(testNamed(recording, "Some/Halves.Double/0").outcome, TestOutcome::Passed);
  EXPECT_EQ(testNamed(recording, "Some/Halves.Double/1").outcome, TestOutcome::Failed);
  EXPECT_THAT(shop().calls(recording, "half"), ElementsAre("n = 140 -> 140", "n = 8 -> 4"));
}

TEST(Recording, KeepsEveryCallOfAFailingTest) {
  EXPECT_THAT(shop().calls(shop().record({"./shop"}), "half", "Half.Many"), SizeIs(102));
  EXPECT_THAT(rough().calls(rough().record({"./rough", "fails"}), "square"), SizeIs(100));
}

TEST(Recording, TakesEachProgramUnderCTestOrMakeAsATest) {
  host::writeFile(rough().folder() / "CTestTestfile.cmake",
                  "add_test(a ./rough fork)\nadd_test(b ./rough crash)\n");
  host::writeFile(rough().folder() / "Makefile", "check:\n\t./rough fork\n\t./rough crash\n");
  for (const std::vector<std::string>& command :
       {std::vector<std::string>{"ctest", "-j2"}, {"make", "check"}}) {
    const Recording recording = rough().record(command);
    EXPECT_THAT(recording.tests, SizeIs(2));
    EXPECT_EQ(testNamed(recording, "rough fork").outcome, TestOutcome::Passed);
    EXPECT_EQ(testNamed(recording, "rough crash").outcome, TestOutcome::Crashed);
  }
}

TEST(Recording, BelievesARunnerThatExpectsAFailure) {
  host::writeFile(rough().folder() / "expects.mk", "check:\n\t! ./rough fails\n");
  EXPECT_EQ(rough().record({"make", "-f", "expects.mk"}).tests.at(0).outcome, TestOutcome::Passed);
}

TEST(Recording, FollowsALibraryThatIsOpenedAndClosed) {
  const Recording recording = rough().record({"./rough", "library"});
  EXPECT_EQ(recording.tests.at(0).outcome, TestOutcome::Passed);
  EXPECT_THAT(rough().calls(recording, "times"), Contains("a = 3, b = 9, calls = 1 -> 27, calls = 2"));
}

TEST(Recording, AFileThatIncludesAnotherHasItsOwnGlobals) {
  Project project(
      "$CC -shared -fPIC cubes.c -o libcubes.so;"
      "printf '#include \"cubes.c\"\nint main(void) { calls = 40; return cube(2) != 8; }' > includes.c;"
      "$CC includes.c -Wl,--no-as-needed ./libcubes.so -o includes");
  EXPECT_THAT(project.calls(project.record({"./includes"}), "times"), SizeIs(2));
  const auto recording = project.recordings().all().at(0);
  for (const RecordedCall& call : recording.calls) {
    if (call.function != project.program().key(project.function("times"))) continue;
    EXPECT_EQ(call.before.blocks.back().global, (Symbol{"calls", "includes.c"}));
    EXPECT_EQ(call.before.blocks.back().runs.at(0).bytes, std::string(1, 39 + call.ordinal));
  }
}

// If this fails, raise kCallsFormat in store/recordings.cpp, and keep reading the old one.
TEST(Recording, TheStoredFormOfCallsIsPinned) {
  const Image image{
      {{1, 2, 3}}, {{4, {"g", "f"}, {{5, 6, "b", 7}}, {{8, LinkKind::Symbol, 9, 10}}}}, {{"s", "t"}}};
  const RecordedCall call{11, 12, 13, true, image, {}, false, {{"n", Value::list({Value::integer(14)})}}, {}};
  EXPECT_EQ(
      quote(wire::encode(call)),
      R"("\v\f\r\x01\x01\x01\x02\x03\x01\x04\x01g\x01""f\x01\x05\x06\x01""b\a\x01\b\x01\t\n\x01\x01s\x01t)"
      R"(\0\0\0\0\x01\x01n\x04\0\0\x01\x01\0\x0e\0\0")");
}

TEST(RoughTests, FourThreadsInOneFunction) {
  const Recording recording = rough().record({"./rough", "threads"});
  EXPECT_EQ(recording.tests.at(0).outcome, TestOutcome::Passed);
  // Which of the threads' calls are sampled is up to the scheduler, but each is whole.
  const auto calls = rough().calls(recording, "square");
  EXPECT_GE(calls.size(), 8U);
  for (const std::string& call : calls) {
    const int n = std::stoi(call.substr(4));
    EXPECT_EQ(call, "n = " + std::to_string(n) + " -> " + std::to_string(n * n));
  }
}

TEST(RoughTests, AChildThatLeavesByExit) {
  const Recording recording = rough().record({"./rough", "fork"});
  EXPECT_EQ(recording.tests.at(0).outcome, TestOutcome::Passed);
  EXPECT_THAT(rough().calls(recording, "square"),
              UnorderedElementsAre("n = 2 -> 4", "n = 3 -> 9", "n = 4 -> 16"));
}

TEST(RoughTests, ACrashOrAKillKeepsTheCallsSoFar) {
  const Recording crashed = rough().record({"./rough", "crash"});
  EXPECT_THAT(rough().calls(crashed, "first_of"), ElementsAre("values = null -> does not return"));
  for (const Recording& recording : {crashed, rough().record({"./rough", "killed"})}) {
    EXPECT_EQ(recording.tests.at(0).outcome, TestOutcome::Crashed);
    EXPECT_THAT(rough().calls(recording, "square"), ElementsAre("n = 2 -> 4"));
  }
}

TEST(RoughTests, ATestThatNeverEnds) {
  // On a busy machine the limit may pass before the first call, so it grows until it does not.
  for (int seconds = 1; seconds <= 64; seconds *= 4) {
    const host::Finished finished =
        rough().saber({"record", "--timeout", std::to_string(seconds), "--", "./rough", "slow"});
    if (finished.output.find("Recorded 1 call") == std::string::npos) continue;
    EXPECT_THAT(finished.output, HasSubstr("failed: rough slow (crashed)"));
    EXPECT_THAT(finished.errors, HasSubstr("time limit"));
    return;
  }
  FAIL() << "the call before the pause was never kept";
}

TEST(RoughTests, TenMegabytesOfOutputGoToStderr) {
  const host::Finished finished = rough().saber({"record", "--", "./rough", "loud"});
  EXPECT_EQ(finished.output, "Recorded 1 call of 1 function from 1 test of app: 1 passed, 0 failed.\n");
  EXPECT_EQ(finished.errors.size(), 10'000'000U);
}

TEST(RoughTests, AProgramThatClosesEveryDescriptor) {
  EXPECT_THAT(rough().calls(rough().record({"./rough", "closes"}), "square"), IsSupersetOf({"n = 5 -> 25"}));
}

TEST(RecordCommand, SaysWhatToDoAboutBadInputAndLosesNothing) {
  Project project("$CC kinds.c -o kinds; clang-19 kinds.c -o plain");
  project.record({"./kinds"});
  const auto stored = project.recordings().all();
  const auto expectRefusal = [&](std::vector<std::string> arguments, const char* cure) {
    const host::Finished finished = project.saber(std::move(arguments));
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.errors, HasSubstr(cure));
    EXPECT_TRUE(project.recordings().all() == stored);
  };
  expectRefusal({"record", "--", "./plain"}, "saber build");
  expectRefusal({"record", "--", "./missing"}, "./missing");
  expectRefusal({"record"}, "after `--`");
  expectRefusal({"record", "--name", "other", "--", "./kinds"}, "holds app");
  expectRefusal({"record", "--less-relevant", "Nope.*"}, "no recorded test matches");
  const std::string compiler = std::filesystem::path(project.saberPath()).replace_filename("saber-cc");
  ASSERT_TRUE(project.run({compiler, "rough.c", "-o", "kinds"}).succeeded());
  expectRefusal({"record", "--", "./kinds", "fork"}, "changed since");
}

TEST(RecordCommand, CallsAndMarksSurviveIndexingAndRecordingAgain) {
  Project project("$CC kinds.c -o kinds");
  const Recording first = project.record({"./kinds"}, {"--less-relevant", "kin*"});
  ASSERT_TRUE(project
                  .saber({"build", "--name", "app", "--", "sh", "-c",
                          "sed -i '1i\\\\n' kinds.c; $CC kinds.c -o kinds"})
                  .succeeded());

  const Program edited(project.workspace().codeBases());
  const Hash add = project.program().key(project.function("add"));
  ASSERT_TRUE(edited.withKey(add));
  EXPECT_GT(edited.function(*edited.withKey(add)).line,
            project.program().function(project.function("add")).line);
  EXPECT_THAT(project.recordings().calls(add, project.recordings().tests("app")), SizeIs(1));

  EXPECT_TRUE(project.record({"./kinds"}).tests.at(0).lessRelevant);
  EXPECT_EQ(project.saber({"record", "--relevant", "kinds"}).output, "Less relevant: 0 of 1 test.\n");
  ASSERT_TRUE(project.saber({"forget", "app"}).succeeded());
  EXPECT_TRUE(project.recordings().all().empty());
}

}  // namespace
}  // namespace saber::testing
