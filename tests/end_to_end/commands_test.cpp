// Statuses, output and repeatability.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/end_to_end/harness.h"
#include "tests/support/source_tree.h"

namespace saber::testing {
namespace {

using namespace ::testing;
using Json = nlohmann::json;

// The third is the first with a bug.
std::string threeSums(const std::string& first, const std::string& second, const std::string& third) {
  return "unsigned " + first +
         "(unsigned x) { unsigned sum = 0; for (; x; x /= 10) sum += x % 10; return sum; }\n" + "unsigned " +
         second + "(unsigned n) { return n < 10 ? n : n % 10 + " + second + "(n / 10); }\n" +  //
         "unsigned " + third +
         "(unsigned x) { unsigned sum = 0; for (; x > 1; x /= 10) sum += x % 10; return sum; }\n";
}

void expectBadInput(const Project& project, const Words& arguments, const std::string& cause) {
  const host::Finished run = project.saber(arguments);
  EXPECT_EQ(run.status, 2) << PrintToString(arguments);
  EXPECT_EQ(run.output, "");
  EXPECT_THAT(run.errors, HasSubstr(cause));
}

TEST(Usage, MistakesAreStatus2AndLeaveNoWorkspace) {
  const Project project;
  project.write("src/a.c", "int f(int x) { return x / 2; }\n");
  expectBadInput(project, {}, "saber --help");
  expectBadInput(project, {"detcet"}, "detect");
  expectBadInput(project, {"detect", "src", "missing"}, "missing does not exist");
  expectBadInput(project, {"detect", "src", "--weights", "0,0,0"}, "--weights");
  expectBadInput(project, {"detect", "src", "--weights", "-1,1,1"}, "--weights");
  expectBadInput(project, {"detect", "src", "--threshold", "1.5"}, "from 0 to 1");
  expectBadInput(project, {"detect", "src", "--all"}, "--use-case refactor");
  expectBadInput(project, {"detect", "src", "--faulty", "A.B"}, "debug");
  expectBadInput(project, {"detect", "src", "--format", "json", "-v"}, "--format text");
  expectBadInput(project, {"detect", "src", "-o", "src"}, "folder");
  expectBadInput(project, {"detect", "--", "-DX"}, "no PATH");
  expectBadInput(project, {"list", "--top", "1"}, "only to detect");
  expectBadInput(project, {"compare", "f"}, "A B");
  for (const char* command : {"detect", "list", "report"}) expectBadInput(project, {command}, "saber index");
  EXPECT_FALSE(std::filesystem::exists(project.path() / ".saber"));
}

TEST(Usage, UnknownNamesGetTheNearest) {
  const Project project;
  project.write("src/a.c", threeSums("digit_sum", "cross_sum", "broken_sum"));
  project.output({"index", "src"});
  expectBadInput(project, {"report"}, "saber detect");
  expectBadInput(project, {"detect", "--subject", "digit_sun"}, "digit_sum");
  expectBadInput(project, {"compare", "digit_sun", "cross_sum"}, "digit_sum");
  expectBadInput(project, {"compare", "digit_sum", "a.c:1"}, "two different functions");
}

TEST(Usage, EveryCommandHasHelpAndIsInTheReferenceWithItsOptions) {
  const Project project;
  const std::string reference = host::readFile(sourceTree() / "docs/commands.md");
  EXPECT_THAT(project.output({"--version"}), StartsWith("saber "));
  for (const std::string command :
       {"index", "build", "record", "forget", "list", "detect", "compare", "report"}) {
    EXPECT_THAT(project.output({"--help"}), HasSubstr("\n  " + command + " "));
    EXPECT_THAT(reference, HasSubstr("`saber " + command));
    const std::string help = project.output({command, "--help"});
    EXPECT_THAT(help, HasSubstr("Examples:\n  saber "));
    const std::size_t options = help.find("Options:");
    std::istringstream words(help.substr(options, help.find("Examples:") - options));
    for (std::string word; words >> word;) {
      if (word.starts_with("--")) EXPECT_THAT(reference, HasSubstr(word));
    }
  }
}

TEST(Output, AFullDiskIsAnError) {
  const host::Finished run = Project().shell("saber --help > /dev/full");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.errors, HasSubstr("No space left"));
}

TEST(Output, AClosedPipeIsAnError) {
  // Descriptor 4 is the writing end of a pipe whose only reader, 3, is closed before saber starts.
  const host::Finished run = Project().shell("mkfifo pipe && exec 3<>pipe 4>pipe 3<&- && saber --help >&4");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.errors, HasSubstr("pipe was closed"));
}

TEST(Status, NothingRunnableIs3WithTheReasons) {
  const Project project;
  std::string source =
      "void abort(void);\nint give_up(int x) { if (x) abort(); abort(); }\nstruct s { int field; };\n";
  for (int i = 0; i < 200; ++i)
    source += "int get" + std::to_string(i) + "(struct s* p) { return p->field; }\n";
  project.write("src/getters.c", source);
  for (const Words& arguments : {Words{"detect", "src"}, Words{"report"}}) {
    const host::Finished run = project.saber(arguments);
    EXPECT_EQ(run.status, 3);
    EXPECT_THAT(run.errors, AllOf(HasSubstr("abort"), HasSubstr("200 functions are too trivial")));
    EXPECT_THAT(run.output, AllOf(HasSubstr("give_up"), Not(HasSubstr("get1")), Not(HasSubstr("no clones"))));
  }
  const host::Finished compared = project.saber({"compare", "give_up", "get1"});
  EXPECT_EQ(compared.status, 3);
  EXPECT_THAT(compared.errors, HasSubstr("give_up cannot be run"));
}

TEST(Status, AFileThatDoesNotCompileIsListedAndIsFatalOnlyAlone) {
  const Project project;
  project.write("src/broken.c", "int f(void) { return undeclared_name; }\n");
  const host::Finished alone = project.saber({"detect", "src"});
  EXPECT_EQ(alone.status, 3);
  EXPECT_THAT(alone.output, AllOf(HasSubstr("src/broken.c"), HasSubstr("undeclared_name")));

  project.write("src/caf\xe9 \x1b[31m.c", threeSums("first", "second", "third"));
  EXPECT_EQ(project.output({"detect", "src", "-o", "out/report.txt"}), "");
  EXPECT_THAT(project.read("out/report.txt"), AllOf(HasSubstr("equivalent"), HasSubstr("undeclared_name"),
                                                    HasSubstr("src/caf\\xe9 \\x1b[31m.c:1")));
  EXPECT_TRUE(Findings(project.json({"report"})).grouped("first", "second"));
}

TEST(Repeatability, TheNumberOfJobsAndTheCacheChangeNothing) {
  const Project project;
  project.copy("samples/shop");
  const auto resultOf = [&](const char* workspace, const char* jobs) {
    Json result = project.json({"detect", "--workspace", workspace, "-j", jobs, "shop"});
    result.at("stats").erase("seconds");
    return result;
  };
  const Json alone = resultOf("one", "1");
  ASSERT_THAT(alone.at("clones"), Not(IsEmpty()));
  EXPECT_EQ(Json::diff(alone, resultOf("two", "2")), Json::array());
  EXPECT_EQ(Json::diff(alone, resultOf("two", "1")), Json::array());
}

TEST(Repeatability, RenamingFunctionsChangesNoScore) {
  const auto scoresOf = [](const Words& names) {
    const Project project;
    project.write("src/a.c", threeSums(names[0], names[1], names[2]));
    project.output({"index", "src"});
    Json scores;
    for (const std::string& candidate : {names[1], names[2]}) {
      const Json pair = project.json({"compare", names[0], candidate});
      for (const char* key : {"verdict", "score", "io", "trace", "metamorphic", "witness"})
        scores[key].push_back(pair.at(key));
    }
    return scores;
  };
  const Json scores = scoresOf({"digit_sum", "digit_sum2", "other"});
  EXPECT_THAT(scores.at("verdict"), ElementsAre("equivalent", "differs"));
  EXPECT_EQ(scores, scoresOf({"zebra", "apple", "zebra2"}));
}

}  // namespace
}  // namespace saber::testing
