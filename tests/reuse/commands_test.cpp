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
  project.write(".saber/tests-1.db", std::string(9000, 'x'));
  EXPECT_THAT(column(project.json({"recommend", "twice", "--no-run"}).at("tests"), "test"),
              ElementsAre("rounds_down"));
}

}  // namespace
}  // namespace saber::testing
