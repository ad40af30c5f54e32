// Tests written for each framework, and checked against mutants, through the real program.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/end_to_end/harness.h"
#include "tests/support/catch2.h"

namespace saber::testing {
namespace {

using namespace ::testing;
using Json = nlohmann::json;

void expectAll(const std::string& text, std::initializer_list<const char*> parts) {
  for (const char* part : parts) EXPECT_THAT(text, HasSubstr(part));
}

TEST(Frameworks, ACProjectGetsCThatCatchesBugs) {
  const Project project;
  project.copy("tests/reuse/plain");
  project.output({"index", "plain"});
  const Json answer =
      project.json({"amplify", "ratio", "greet", "visit", "flip", "arm", "fill", "copy_of", "above", "may_go",
                    "corner", "set_level", "shape_area", "-o", "new_test.c"});
  EXPECT_THAT(answer.at("rejected"), IsEmpty());
  for (const Json& function : answer.at("functions")) {
    for (const Json& branch : function.at("branches"))
      EXPECT_THAT(branch.at("tests"), Not(IsEmpty())) << function;
  }
  expectAll(
      project.read("new_test.c"),
      {"struct pole the_pole = {0};", "point result = flip((point){", "visit(3, callback1)", "shape_new(",
       "shape_area(", "TEST_CHECK((int)(bell.level) == -3);", "same_text(captured_stdout(), \"hello\\n\")"});

  const std::string build =
      "gcc -std=c99 -Wall -Wextra -pedantic -Werror -Iplain new_test.c plain/plain.c -lm && ./a.out";
  const host::Finished passing = project.shell(build);
  EXPECT_EQ(passing.status, 0) << passing.errors << passing.output;
  const host::Finished failing = project.shell("sed -i 's/= -3/= -4/' plain/plain.c && " + build);
  EXPECT_EQ(failing.status, 1);
  EXPECT_THAT(failing.output, HasSubstr("FAILED ArmPinned.WhenLevelBelow0"));
}

TEST(Frameworks, DiffWritesCForCToo) {
  const Project project;
  project.copy("samples/diff");
  const host::Finished finished = project.saber({"diff", "diff/old", "diff/new", "--tests", "edit_test.c"});
  EXPECT_THAT(finished.errors, HasSubstr("Wrote "));
  EXPECT_EQ(project.shell("gcc edit_test.c diff/new/price.c && ./a.out").status, 0);
  EXPECT_THAT(project.shell("gcc edit_test.c diff/old/price.c && ./a.out").output, HasSubstr("FAILED "));
}

TEST(Frameworks, RefuseCForCxxAndAnUnknownName) {
  const Project project;
  project.write("c/sign.cpp", "int sign(int x) { return x < 0 ? x : 1; }\n");
  project.output({"index", "c"});
  for (const auto& [framework, reason] : {std::pair("c", "sign is C++"), std::pair("junit", "catch2")}) {
    const host::Finished finished = project.saber({"amplify", "sign", "--framework", framework, "-o", "t.c"});
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.errors, HasSubstr(reason));
  }
}

TEST(Frameworks, FollowTheProjectsTestsThoughTheyAreNotIndexed) {
  const Project project;
  project.write("c/half.cpp", "double half(int x) {\n  if (x < 0) throw 1;\n  return x / 2.0 + 1;\n}\n");
  project.output({"index", "c"});
  project.write("c/tests/old.cpp", kCatch2Include + "\n");
  const Json answer = project.json({"amplify", "half", "-o", "new_test.cpp"});
  EXPECT_THAT(answer.at("file").at("tests"), SizeIs(2));
  EXPECT_GT(answer.at("mutants").at("killed"), 0);
  expectAll(project.read("new_test.cpp"),
            {kCatch2Include.c_str(), "TEST_CASE(\"HalfPinned.ThrowsWhenXBelow0\")", "CHECK_THROWS("});
}

TEST(Frameworks, TransplantDoctestCasesWithDirectCalls) {
  const Project project;
  project.write("c/count.h",
                "#include <string>\nint occurrences(const std::string& text, char c);\nint hits(char c, "
                "const char* text);\n");
  project.write("c/count.cpp", R"(#include "count.h"
int occurrences(const std::string& text, char c) { int n = 0; for (char each : text) n += each == c; return n; }
int hits(char c, const char* text) { int n = 0; for (; *text; ++text) if (*text == c) ++n; return n; }
)");
  // inner.h does not compile by itself.
  project.write("c/outer.h", "using Count = int;\n#include \"inner.h\"\n");
  project.write("c/inner.h", "const Count kThree = 3;\n");
  project.write("c/count_test.cpp", R"(#include <doctest/doctest.h>
#include "count.h"
#include "outer.h"
TEST_CASE("counts, all of them") { CHECK(occurrences("banana", 'a') == kThree); }
TEST_CASE("is wrong") { CHECK(occurrences("banana", 'n') == 7); }
TEST_CASE("is switched off") { volatile bool on = false; CHECK((!on || occurrences("", 'a') == 0)); }
)");
  project.output({"index", "c"});
  const Json target = project.json({"transplant", "hits", "-o", "new_test.cpp"}).at("targets").at(0);
  EXPECT_THAT(target.at("file").at("tests"), ElementsAre("HitsTest.CountsAllOfThem"));
  EXPECT_THAT(project.read("new_test.cpp"),
              AllOf(HasSubstr("CHECK(hits('a', \"banana\") == kThree);"), Not(HasSubstr("callHits"))));
  EXPECT_THAT(target.at("rejected").at(0).at("detail").get<std::string>(), HasSubstr("2 == 7"));
  EXPECT_THAT(target.at("skipped").get<Words>(), Contains(HasSubstr("it never calls hits")));
}

TEST(Mutants, DecideWhichObserversATestKeeps) {
  const Project project;
  project.write("c/writer.h", R"(#include <string>
class Writer {
public:
  void put(bool yes);
  int a() const; int b() const; int c() const; int d() const; int e() const;
  const char* c_str() const;
  int again() const;
private:
  std::string text_;
  int count_ = 0;
};
)");
  project.write("c/writer.cpp", R"(#include "writer.h"
void Writer::put(bool yes) {
  ++count_;
  if (yes) text_ += "true"; else text_ += "false";
}
int Writer::a() const { return count_; }
int Writer::b() const { return count_; }
int Writer::c() const { return count_; }
int Writer::d() const { return count_; }
int Writer::e() const { return count_; }
const char* Writer::c_str() const { return text_.c_str(); }
int Writer::again() const { return count_; }
)");
  project.output({"index", "c"});
  const Json mutants = project.json({"amplify", "put", "-o", "new_test.cpp"}).at("mutants");
  EXPECT_GE(mutants.at("tried"), 4);
  EXPECT_EQ(mutants.at("killed"), mutants.at("tried"));
  EXPECT_EQ(mutants.at("assertions_removed"), 4);
  EXPECT_THAT(project.read("new_test.cpp"),
              AllOf(HasSubstr(".c_str(), \"true\");"), HasSubstr(".c_str(), \"false\");"),
                    Not(HasSubstr("again()"))));
}

TEST(Mutants, LeaveTheGuardOfAStaticVariableAlone) {
  const Project project;
  project.write("c/scale.cpp", R"(int factor = 3;
int scale(int n) {
  static const int fixed = factor;
  return n > 9 ? 0 : n * fixed;
})");
  project.write("c/plain.cpp", R"(int other_factor = 3, other_fixed;
int plain(int n) {
  other_fixed = other_factor;
  return n > 9 ? 0 : n * other_fixed;
})");
  project.output({"index", "c"});
  const auto tried = [&](const std::string& name) {
    return project.json({"amplify", name, "-o", name + "_test.cpp"}).at("mutants").at("tried");
  };
  EXPECT_EQ(tried("scale"), tried("plain"));
}

TEST(Mutants, ThatSurviveAreListedAndThatHangAreKilled) {
  const Project project;
  project.write("c/steps.c",
                "int unseen;\nint steps(unsigned n) {\n  int count = 0;\n  unseen = 5;\n"
                "  while (n != 0) n -= 1, count = 2;\n  return count;\n}\n");
  project.output({"index", "c"});
  const Json mutants = project.json({"amplify", "steps", "-o", "new_test.c"}).at("mutants");
  EXPECT_THAT(mutants.at("survivors"),
              Contains(Json{{"function", "steps"}, {"line", 4}, {"change", "a number is off by one"}}));
  EXPECT_THAT(mutants.at("survivors"),
              Not(Contains(Json{{"function", "steps"}, {"line", 5}, {"change", "an operator is replaced"}})));
}

}  // namespace
}  // namespace saber::testing
