// `detect --use-case refactor --patch`: what it writes applies, compiles and keeps the program's behaviour.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/end_to_end/harness.h"

namespace saber::testing {
namespace {

using namespace ::testing;
using Json = nlohmann::json;

std::string longMedian(const std::string& head) {
  return head + R"((int a, int b, int c) {
  if (a < b) {
    if (b < c) return b;
    return a < c ? c : a;
  }
  if (a < c) return a;
  if (b < c) return c;
  return a == b ? a : b;
}
)";
}

constexpr const char* kShortMedian = R"(int middle(int x, int y, int z) {
  if ((x > y) != (x > z)) return x;
  return (x > y) == (y > z) ? y : z;
}
)";

class Patches : public Test {
protected:
  Json refactor() const {
    return project_.json({"detect", "--use-case", "refactor", "--patch", "out.patch", "src"});
  }

  std::string onlyRejection() const {
    const Json result = refactor();
    EXPECT_THAT(result.at("clones"), IsEmpty());
    EXPECT_EQ(project_.read("out.patch"), "");
    return result.at("rejections").size() == 1 ? result.at("rejections")[0].at("reason").get<std::string>()
                                               : result.at("rejections").dump();
  }

  void mustRun(const std::string& script) const {
    const host::Finished finished = project_.shell(script);
    EXPECT_EQ(finished.status, 0) << script << '\n' << finished.errors << project_.read("out.patch");
  }

  Project project_;
};

TEST_F(Patches, AddTheIncludeAndLeaveTheSourcesAlone) {
  project_.write("src/util/middle.h", "int middle(int x, int y, int z);\n");
  project_.write("src/util/middle.c", std::string("#include \"middle.h\"\n") + kShortMedian);
  const std::string source = "#include <stdio.h>\n\n" + longMedian("int median") +
                             "int main(void) { return median(9, 1, 5) != 5; }\n";
  project_.write("src/my app.c", source);
  EXPECT_THAT(refactor().at("clones").at(0).at("replacement").get<std::string>(), StartsWith("middle("));
  EXPECT_EQ(project_.read("src/my app.c"), source);
  mustRun("git apply out.patch && gcc -Wall -Werror src/*.c src/util/*.c && ./a.out");
  EXPECT_THAT(project_.read("src/my app.c"),
              StartsWith("#include <stdio.h>\n#include \"util/middle.h\"\n\nint median(int a, int b, int c) "
                         "{\n  return middle("));
}

TEST_F(Patches, DeclareALaterFunctionAndKeepTheLineEnds) {
  std::string source;
  for (const char c :
       longMedian("int median") + "static " + kShortMedian + "int use(int n) { return middle(n, 0, 9); }\n")
    source += c == '\n' ? "\r\n" : std::string(1, c);
  project_.write("src/a.c", source);
  refactor();
  mustRun("git apply out.patch && gcc -Wall -Werror -c src/a.c");
  const std::string patched = project_.read("src/a.c");
  EXPECT_THAT(patched, HasSubstr("  return middle("));
  EXPECT_EQ(std::ranges::count(patched, '\r'), std::ranges::count(patched, '\n'));
}

TEST_F(Patches, ConvertArgumentsAndAssignResults) {
  project_.write("src/a.cpp", R"(#include <string>
#include <string_view>
#include <utility>
std::pair<int, int> tally(const std::string& text) {
  std::pair<int, int> counts;
  for (char c : text) counts.first += c == ' ', counts.second += c == ',';
  return counts;
}
void count(std::string_view line, int& commas, int* spaces) {
  int ofCommas = 0, ofSpaces = 0;
  for (char c : line) {
    if (c == ',') ++ofCommas;
    else if (c == ' ') ++ofSpaces;
  }
  commas = ofCommas, *spaces = ofSpaces;
}
int main() { int a, b; count("1, 2 3", a, &b); return a != 1 || b != 2; }
)");
  EXPECT_THAT(refactor().at("rejections"), IsEmpty());
  mustRun("git apply out.patch && g++ -std=c++17 -Wall -Werror src/a.cpp && ./a.out");
  EXPECT_THAT(project_.read("src/a.cpp"),
              AllOf(HasSubstr("tally(std::string(line));"), HasSubstr("*spaces = result.first;")));
}

TEST_F(Patches, AreNotWrittenForAStaticFunctionOfAnotherFile) {
  project_.write("src/a.c", longMedian("int median"));
  project_.write("src/b.c",
                 std::string("static ") + kShortMedian + "int use(int n) { return middle(n, 0, 9); }\n");
  EXPECT_THAT(onlyRejection(), HasSubstr("static"));
}

TEST_F(Patches, AreNotWrittenIfTheFilesWouldDependOnEachOther) {
  project_.write("src/b.h", "int middle(int x, int y, int z);\n");
  project_.write("src/a.c", longMedian("int median") + "int limit = 9;\n");
  project_.write(
      "src/b.c",
      std::string("#include \"b.h\"\nextern int limit;\nint most(void) { return limit; }\n") + kShortMedian);
  EXPECT_THAT(onlyRejection(), HasSubstr("cycle"));
}

TEST_F(Patches, AreNotWrittenForAFunctionInAMacro) {
  std::string macro = "#define DEFINE(name) " + longMedian("int name");
  std::ranges::replace(macro, '\n', ' ');
  project_.write("src/a.c", kShortMedian + macro + "\nDEFINE(median)\n");
  EXPECT_THAT(onlyRejection(), HasSubstr("macro"));
  EXPECT_THAT(project_.output({"report"}),
              HasSubstr("median by middle: the function to replace is written by a macro"));
}

TEST_F(Patches, AreNotWrittenIfTheCallDoesNotCompile) {
  project_.write("src/a.cpp",
                 std::string("class Numbers {\nstatic ") + kShortMedian +
                     "int use(int n);\n};\nint Numbers::use(int n) { return middle(n, 0, 9); }\n" +
                     longMedian("int median"));
  EXPECT_THAT(onlyRejection(), AllOf(HasSubstr("does not compile"), HasSubstr("private")));
}

TEST_F(Patches, AreNotWrittenForAFarSlowerFunction) {
  project_.write("src/a.c", R"(
unsigned triangle(unsigned char n) { return n == 0 ? 0 : n % 2 ? (n + 1) / 2 * n : n > 1 ? n / 2 * (n + 1) : 0; }
unsigned counted(unsigned char n) {
  unsigned sum = 0;
  for (unsigned i = 0; i < n * (n + 1U); ++i) sum += i & 1;
  return sum;
}
)");
  EXPECT_THAT(refactor().at("clones"), IsEmpty());
  EXPECT_THAT(project_.output({"compare", "triangle", "counted"}),
              AnyOf(HasSubstr("equivalent"), HasSubstr("compatible")));
}

}  // namespace
}  // namespace saber::testing
