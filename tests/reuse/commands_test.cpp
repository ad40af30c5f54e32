// The commands that recommend and write tests, through the real program. Compiling with GoogleTest is slow,
// so each test asks for much at once.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/end_to_end/harness.h"

namespace saber::testing {
namespace {

using namespace ::testing;
using Json = nlohmann::json;

const Project& sample() {
  static const Project project;
  static const std::string indexed = (project.copy("samples/reuse"), project.output({"index", "reuse"}));
  return project;
}

Words column(const Json& rows, const char* key) {
  Words cells;
  for (const Json& row : rows)
    cells.push_back(row.at(key).is_string() ? row.at(key).get<std::string>() : row.at(key).dump());
  return cells;
}

void expectRefusal(const Project& project, const Words& arguments, int status, const std::string& reason) {
  const host::Finished finished = project.saber(arguments);
  EXPECT_EQ(finished.status, status) << finished.errors;
  EXPECT_THAT(finished.errors, HasSubstr(reason));
}

TEST(Recommend, PutsTheTestsOfACloneFirst) {
  const Json tests = sample().json({"recommend", "argument_count", "-k", "2"}).at("tests");
  EXPECT_THAT(column(tests, "test"), ElementsAre("Words.AreSplitAtBlanks", "Words.NoneInAnEmptyLine"));
  EXPECT_THAT(column(tests, "target"), Each("text::countWords"));
  EXPECT_THAT(column(tests, "rule"), Each("behaviour"));
  EXPECT_THAT(sample().output({"recommend", "argument_count"}),
              AllOf(HasSubstr("which behaves the same"), HasSubstr("// Runs of blanks"),
                    HasSubstr("kSentence = \"one small step\"")));
}

TEST(Recommend, TakesTheSixRulesInOrder) {
  const auto firstRule = [](const std::string& signature) {
    return column(sample().json({"recommend", "--signature", signature, "-k", "1"}).at("tests"), "rule");
  };
  EXPECT_THAT(firstRule("void Queue::push_value(const int& n)"), ElementsAre("1"));
  EXPECT_THAT(firstRule("void Queue::pushValue(double)"), ElementsAre("2"));
  EXPECT_THAT(firstRule("void Queue::drop(int)"), ElementsAre("3"));
  EXPECT_THAT(firstRule("void Heap::pushValue(int)"), ElementsAre("4"));
  EXPECT_THAT(firstRule("void Queue::drop(char*)"), ElementsAre("5"));
  EXPECT_THAT(firstRule("void Heap::pushValue(char*)"), ElementsAre("6"));
  EXPECT_THAT(firstRule("void Heap::drop(int)"), IsEmpty());
}

TEST(Recommend, AnswersForADeclaredFunctionAndShowsFixtures) {
  EXPECT_THAT(column(sample().json({"recommend", "squeeze"}).at("tests"), "rule"), ElementsAre("3", "3"));
  EXPECT_THAT(sample().output({"recommend", "Stack::popValue", "--no-run"}),
              HasSubstr("class QueueTest : public testing::Test"));
}

TEST(Recommend, RefusesWhatNamesNoOneFunction) {
  expectRefusal(sample(), {"recommend"}, 2, "either a FUNCTION or --signature");
  expectRefusal(sample(), {"recommend", "countWord"}, 2, "nearest names are text::countWords");
  expectRefusal(sample(), {"recommend", "popValue"}, 2, "ambiguous");
  expectRefusal(sample(), {"recommend", "--signature", "pop value"}, 2, "is not a signature");
}

TEST(Recommend, FollowsEditsAndSurvivesADamagedIndex) {
  const Project project;
  project.write("c/half.c", "int half(int x) { return x / 2; }\nint twice(int x) { return x * 2; }\n");
  project.output({"index", "c"});
  EXPECT_THAT(project.json({"recommend", "twice", "--no-run"}).at("tests"), IsEmpty());
  project.write("c/test_half.c",
                "int half(int);\nstatic int rounds_down(void) { return half(3) == 1; }\nint main(void) { "
                "return !rounds_down(); }\n");
  project.output({"index", "c"});
  EXPECT_THAT(column(project.json({"recommend", "twice", "--no-run"}).at("tests"), "test"),
              ElementsAre("rounds_down"));
  project.write(".saber/tests-2.db", std::string(9000, 'x'));
  EXPECT_THAT(column(project.json({"recommend", "twice", "--no-run"}).at("tests"), "test"),
              ElementsAre("rounds_down"));
}

TEST(Recommend, ShowsATestAsItsFileHasItNow) {
  const Project project;
  project.write("c/half.c", "int half(int x) { return x / 2; }\n");
  const std::string rest =
      "int half(int);\nint rounds(void) { return half(kOdd) == 1; }\nint main(void) { return !rounds(); }\n";
  project.write("c/test_half.c", "const int kOdd = 3;\n" + rest);
  project.output({"index", "c"});
  const auto first = [&] { return project.json({"recommend", "half", "--no-run"}).at("tests").at(0); };
  EXPECT_THAT(first().at("context"), Contains("const int kOdd = 3;"));
  project.write("c/test_half.c", "\n\n#define kOdd 3\n" + rest);
  EXPECT_THAT(first().at("context"), Contains("#define kOdd 3"));
  EXPECT_EQ(first().at("source"), "int rounds(void) { return half(kOdd) == 1; }");
  EXPECT_EQ(first().at("line"), 5);
}

TEST(Recommend, TakesNoUnrelatedPredicateForAClone) {
  const Project project;
  project.write("c/numbers.c",
                "int is_even(int x) { return x % 2 == 0; }\n"
                "int is_answer(int x) { return x == 42 || x == 4242; }\n"
                "int is_port(int x) { return x == 8080 || x == 443; }\n"
                "int is_small(int x) { return x > -9 && x < 9; }\n"
                "int is_pair(int x) { return (x & 1) == 0; }\n");
  project.write(
      "c/test_numbers.c",
      "int is_even(int), is_answer(int);\nint even(void) { return is_even(2); }\n"
      "int answer(void) { return is_answer(42); }\nint main(void) { return !even() || !answer(); }\n");
  project.output({"index", "c"});
  const auto rules = [&](const char* function) {
    return column(project.json({"recommend", function}).at("tests"), "rule");
  };
  EXPECT_THAT(rules("is_port"), ElementsAre("3", "3"));
  EXPECT_THAT(rules("is_small"), ElementsAre("3", "3"));
  EXPECT_THAT(rules("is_pair"), ElementsAre("behaviour", "3"));
}

const Json& functionNamed(const Json& answer, const std::string& name) {
  return *std::ranges::find(answer.at("functions"), name,
                            [](const Json& function) { return function.at("name").get<std::string>(); });
}

// Of the branches that got no test.
Words reasons(const Json& answer, const std::string& function) {
  Words found;
  for (const Json& branch : functionNamed(answer, function).at("branches")) {
    if (branch.at("tests").empty()) found.push_back(branch.at("reason"));
  }
  return found;
}

TEST(Amplify, WritesATestThatCompilesOrGivesAReason) {
  const Project project;
  project.copy("tests/reuse/awkward");
  project.output({"index", "awkward"});
  const Json answer =
      project.json({"amplify", "reciprocal", "hidden", "unreachable", "quoted", "share", "address", "inMode",
                    "isFull", "is_private", "node_append", "is_sorted", "-o", "new_test.cpp"});
  for (const char* function : {"awkward::reciprocal", "awkward::hidden", "awkward::quoted", "awkward::share",
                               "awkward::Counter::isFull", "node_append", "is_sorted"})
    EXPECT_THAT(reasons(answer, function), IsEmpty()) << function;
  EXPECT_THAT(reasons(answer, "awkward::unreachable"),
              AllOf(SizeIs(2), Each(HasSubstr("no function that a test can call"))));
  EXPECT_THAT(reasons(answer, "awkward::address"), ElementsAre(HasSubstr("depend on addresses")));
  EXPECT_THAT(reasons(answer, "awkward::inMode"), ElementsAre(HasSubstr("no input was found")));
  EXPECT_THAT(reasons(answer, "is_private"), Contains(HasSubstr("in not_cxx.h, read as C++")));
  EXPECT_THAT(column(answer.at("findings"), "source"), Contains("awkward::share(1, 0);"));

  const std::string tests = project.read("new_test.cpp");
  for (const char* line :
       {"EXPECT_EQ(awkward::throughHidden(76), 1);", "EXPECT_TRUE(std::isnan(awkward::reciprocal(-1.0)));",
        "std::numeric_limits<double>::infinity()", "TEST(ReciprocalPinned, WhenXBelow0)",
        "// Pins today's behaviour of", "node_free(", "`list->next` is"})
    EXPECT_THAT(tests, HasSubstr(line));
  const host::Finished built = project.shell(
      "gcc -c awkward/nodes.c && g++ -Wall -Werror -Iawkward new_test.cpp awkward/awkward.cpp nodes.o "
      "-lgtest_main -lgtest && ./a.out");
  EXPECT_EQ(built.status, 0) << built.errors << built.output;
}

TEST(Amplify, WritesWhatLiesBehindPointersAndInArrays) {
  const Project project;
  project.copy("tests/reuse/awkward");
  project.output({"index", "awkward/nested.c"});
  const Json answer =
      project.json({"amplify", "may_go", "is_tall", "corner", "first_equal", "-o", "new_test.cpp"});
  for (const char* function : {"may_go", "is_tall", "corner", "first_equal"})
    EXPECT_THAT(reasons(answer, function), IsEmpty()) << function;
  EXPECT_THAT(answer.at("rejected"), IsEmpty());
  EXPECT_THAT(
      project.read("new_test.cpp"),
      AllOf(HasSubstr(".lamp = &"), HasSubstr("std::copy_n(heights, 2, "), HasSubstr("int grid[][2] = {{")));
}

TEST(Amplify, ReadsHeadersAsTheCompilerDoes) {
  const Project project;
  project.write("c/dial.h",
                "#define OPEN namespace dial {\n#define DECLARE(name) int name(Knob knob)\n"
                "OPEN struct Knob { int turns; };\nDECLARE(clamp);\n#if 0\nint disabled(Knob knob);\n#endif\n"
                "class Box { struct Part; };\nstruct Box::Part { static int sign(int x); };\n}\n");
  project.write("c/dial.cpp",
                "#include \"dial.h\"\nnamespace dial {\n"
                "int clamp(Knob knob) { return knob.turns > 9 ? 9 : knob.turns; }\n"
                "int disabled(Knob knob) { return knob.turns > 3 ? 3 : knob.turns; }\n"
                "int Box::Part::sign(int x) { return x < -2 ? x : 1; }\n}\n");
  project.output({"index", "c"});
  const Json answer = project.json({"amplify", "clamp", "disabled", "sign", "-o", "new_test.cpp"});
  EXPECT_THAT(reasons(answer, "dial::clamp"), IsEmpty());
  for (const char* function : {"dial::disabled", "dial::Box::Part::sign"})
    EXPECT_THAT(reasons(answer, function), Contains(HasSubstr("is declared in no header"))) << function;
}

// Each test that is written has passed under the sanitizers, so it frees all that it makes, and just once.
class AmplifiedShelf : public Test {
protected:
  static const Json& answer() {
    static const Json kAnswer = cachedJson("amplified-shelf", [] {
      const Project project;
      project.copy("tests/reuse/awkward");
      project.output({"index", "awkward/shelf.cpp", "awkward/clock.cpp"});
      Json answer = project.json({"amplify", "MapShelf::get", "MapShelf::lend", "enter", "depthOf", "visit",
                                  "kindOf", "putSign", "operator<", "isThere", "-o", "new_test.cpp"});
      answer["text"] = project.read("new_test.cpp");
      return answer;
    });
    return kAnswer;
  }
  static std::string text() { return answer().at("text"); }
};

TEST_F(AmplifiedShelf, BuildsAndFreesObjectsThroughTheirInterface) {
  for (const char* function :
       {"shelf::MapShelf::get", "shelf::MapShelf::lend", "shelf::enter", "shelf::visit"})
    EXPECT_THAT(reasons(answer(), function), IsEmpty()) << function;
  for (const char* line :
       {"const std::unique_ptr<shelf::Medium> medium(shelf::newMemory(base));",
        "options.medium = medium.get();", "const std::unique_ptr<shelf::Shelf>", "->giveBack(",
        "// as seen through shelf::Shelf::get.", "shelf::visit(3, [](auto...) {})"})
    EXPECT_THAT(text(), HasSubstr(line));
}

TEST_F(AmplifiedShelf, LinksWhatOnlyTheSanitizersNeed) {
  EXPECT_THAT(answer().at("file").at("sources").get<Words>(),
              UnorderedElementsAre(EndsWith("shelf.cpp"), EndsWith("clock.cpp")));
}

TEST_F(AmplifiedShelf, IsPlainToRead) {
  for (const char* line : {"ASSERT_TRUE(shelf::Shelf::open(options, &shelf).ok());", "->put(\"aaaaaa",
                           "describe(static_cast<const char*>(nullptr))", "(out, -1) - out, 1);",
                           "EXPECT_TRUE(status < other);"})
    EXPECT_THAT(text(), HasSubstr(line));
  EXPECT_THAT(text(),
              AllOf(Not(HasSubstr("newMemory(nullptr)")), Not(HasSubstr("name2")), Not(HasSubstr("isFine"))));
}

TEST_F(AmplifiedShelf, PinsNoFileAndBlamesNoFunctionForWhatTheTestFreed) {
  EXPECT_THAT(reasons(answer(), "shelf::isThere"), AllOf(SizeIs(2), Each(HasSubstr("files"))));
  EXPECT_THAT(answer().at("rejected"), IsEmpty());
  EXPECT_THAT(answer().at("findings"), IsEmpty());
}

TEST(Amplify, TakesABranchAsTheSourceHasItAndDrawsIt) {
  const Json answer = sample().json(
      {"amplify", "exit_code", "--branch", "18:true", "-o", "one_test.cpp", "--graph", "one.svg"});
  EXPECT_THAT(column(answer.at("functions")[0].at("branches"), "when"), Contains("`!strict` is true"));
  EXPECT_THAT(answer.at("file").at("tests"), ElementsAre("ExitCodePinned.Returns0WhenNotStrict"));
  EXPECT_THAT(sample().read("one_test.cpp"), HasSubstr("EXPECT_EQ(exit_code(0, 0), 0);"));
  EXPECT_THAT(sample().read("one.svg"),
              AllOf(HasSubstr("<svg"), HasSubstr("+ Returns0WhenNotStrict"), HasSubstr("x uncovered"),
                    HasSubstr("stroke-dasharray"), HasSubstr("19: return status;")));
}

TEST(Amplify, ListsWhatRecordedTestsCover) {
  const Project project;
  project.write("sign.c",
                "int sign(int x) {\n  if (!(x >= 0 || x < -9)) return -1;\n  return 1;\n}\nint main(void) { "
                "return sign(4) - 1; }\n");
  project.output({"build", "--", "sh", "-c", "$CC sign.c -o sign"});
  project.output({"record", "--", "./sign"});
  const Json branches = project.json({"amplify", "sign"}).at("functions")[0].at("branches");
  EXPECT_THAT(column(branches, "way"), ElementsAre("false", "true", "false", "true"));
  EXPECT_THAT(column(branches, "covered_before"), ElementsAre("true", "false", "false", "false"));
}

TEST(Amplify, DerivesTestsThatAddCoverage) {
  const Json answer =
      sample().json({"amplify", "--test", "QueueTest.GivesTheOldestFirst", "-o", "derived_test.cpp"});
  ASSERT_THAT(answer.at("tests"), SizeIs(1));
  EXPECT_THAT(answer.at("tests")[0].at("adds"),
              ElementsAre("text::Queue::popValue, line 22: `values_.empty()` is true"));
  EXPECT_THAT(answer.at("tests")[0].at("changes"), Not(IsEmpty()));
  EXPECT_THAT(sample().read("derived_test.cpp"),
              HasSubstr("EXPECT_THROW(queue.popValue(), std::out_of_range);"));
}

TEST(Amplify, VariesBinaryAndHexadecimalLiterals) {
  const Project project;
  project.write("p/sign.h", "int sign(int x);\n");
  project.write("p/sign.cpp",
                "#include \"sign.h\"\nint sign(int x) {\n  if (x < 0) return -1;\n  return 1;\n}\n");
  project.write("p/sign_test.cpp",
                "#include <gtest/gtest.h>\n#include \"sign.h\"\n"
                "TEST(Sign, Positive) {\n  EXPECT_EQ(sign(0b101), 1);\n  EXPECT_EQ(sign(0X1F), 1);\n}\n");
  project.output({"index", "p"});
  const Json answer = project.json({"amplify", "--test", "Sign.Positive", "-o", "more_test.cpp"});
  ASSERT_THAT(answer.at("tests"), SizeIs(1));
  EXPECT_THAT(answer.at("tests")[0].at("adds"), ElementsAre("sign, line 3: `x < 0` is true"));
}

TEST(Transplant, GivesAllThatIsUntestedTheTestsOfItsLikes) {
  sample().write("new/any_test.cpp", "// The folder may hold other tests already.\n");
  const Json targets = sample().json({"transplant", "-o", "new"}).at("targets");
  ASSERT_THAT(column(targets, "target"), ElementsAre("argument_count", "text::Stack"));
  EXPECT_THAT(
      sample().read("new/argument_count_test.cpp"),
      AllOf(HasSubstr("// Runs of blanks count as one.\nTEST(ArgumentCountTest, AreSplitAtBlanks) {\n"),
            HasSubstr("  EXPECT_EQ(callArgumentCount(\"far   apart\"), 2);  // not 4\n"),
            Not(HasSubstr("text.h"))));

  EXPECT_THAT(sample().read("new/text_stack_test.cpp"),
              AllOf(HasSubstr("  text::Stack queue;"), HasSubstr("EXPECT_EQ(queue.getNumberValues(), 2);"),
                    Not(HasSubstr("Oldest"))));
  const Json& failed = targets[1].at("rejected");
  ASSERT_THAT(column(failed, "test"), ElementsAre("StackTest.GivesTheOldestFirst"));
  EXPECT_EQ(failed[0].at("detail"),
            "Expected equality of these values:\n  queue.popValue()\n    Which is: 2\n  1");
}

TEST(Transplant, TakesNoDonorThatOnlyUsesTheSameLibrary) {
  const Project project;
  project.write("code.h", R"(#include <string>
struct Pattern { std::string text; bool matches(const std::string& word) const { return word == text; } };
struct Log { std::string text; void record(const std::string& word) { if (word != text) text = word; } };
)");
  project.write("code_test.cpp", R"(#include <gtest/gtest.h>
#include "code.h"
TEST(Pattern, MatchesItself) { EXPECT_TRUE(Pattern().matches("")); }
)");
  project.output({"index", "code_test.cpp"});
  expectRefusal(project, {"transplant", "Log", "-o", "log_test.cpp"}, 1,
                "no tested function behaves like it");
}

TEST(Writing, LeavesFilesAloneAndSaysWhyThereIsNoTest) {
  const Project& project = sample();
  project.write("mine.cpp", "mine");
  expectRefusal(project, {"amplify", "exit_code", "-o", "mine.cpp"}, 2, "--force");
  expectRefusal(project, {"transplant", "Stack", "-o", "mine.cpp"}, 2, "--force");
  expectRefusal(project, {"transplant", "-o", "mine.cpp"}, 2, "is not a folder");
  expectRefusal(project, {"transplant", "exit_code", "-o", "mine.cpp", "--force"}, 1,
                "no tested function behaves like it");
  EXPECT_EQ(project.read("mine.cpp"), "mine");

  expectRefusal(project, {"transplant", "signal_of", "-o", "none.cpp"}, 1, "is static");
  expectRefusal(project, {"amplify", "exit_code", "--branch", "3:true", "-o", "none.cpp"}, 2,
                "it has 17:false, 17:true, 18:false, 18:true");
  expectRefusal(project, {"amplify", "exit_code", "--branch", "yes", "-o", "none.cpp"}, 2, "LINE:true");
  expectRefusal(project, {"amplify", "exit_code", "--graph", "flow.png"}, 2, ".svg or a .dot");
  expectRefusal(project, {"amplify", "--test", "Words.Split", "-o", "none.cpp"}, 2,
                "the nearest is Words.AreSplitAtBlanks");
  EXPECT_FALSE(exists(project.path() / "none.cpp"));
}

TEST(Amplify, ABranchThatNoInputTakesIsStatus1) {
  const Project project;
  project.write("c/never.c", "int never(unsigned char x) {\n  if (x > 300) return 1;\n  return 0;\n}\n");
  project.output({"index", "c"});
  expectRefusal(project, {"amplify", "never", "--branch", "2:true", "-o", "none.cpp"}, 1, "it is dead");
  EXPECT_FALSE(exists(project.path() / "none.cpp"));
}

}  // namespace
}  // namespace saber::testing
