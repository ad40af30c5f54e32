// `detect --use-case debug`, through the real program.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/end_to_end/harness.h"
#include "tests/support/source_tree.h"

namespace saber::testing {
namespace {

using namespace ::testing;
using Json = nlohmann::json;

void require(const Project& project, const std::string& script) {
  const host::Finished finished = project.shell(script);
  if (!finished.succeeded()) throw std::runtime_error(script + '\n' + finished.errors);
}

Json suspectIn(const Findings& found, const std::string& name) {
  for (const Json& suspect : found.json().at("suspects")) {
    if (suspect.at("subject") == found.function(name).at("id")) return suspect;
  }
  throw std::runtime_error(name + " is no suspect");
}

std::string withoutSpaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

// In a `console` block each line with a $ is run, and the lines after it must be among its output, in order.
void followWalkThrough(const Project& project) {
  std::istringstream page(host::readFile(sourceTree() / "docs/debugging.md"));
  std::string printed;
  bool inConsole = false;
  for (std::string line; std::getline(page, line);) {
    if (line.starts_with("```")) {
      inConsole = line == "```console";
    } else if (inConsole && line.starts_with("$ ")) {
      const host::Finished run = project.shell("cd jaccard && " + line.substr(2));
      ASSERT_EQ(run.status, 0) << line << '\n' << run.errors;
      printed = run.output;
    } else if (inConsole) {
      // Three dots stand for the rest of a line.
      const std::string wanted = withoutSpaces(line.substr(0, line.find("...")));
      const std::size_t at = withoutSpaces(printed).find(wanted);
      ASSERT_NE(at, std::string::npos) << "the page has\n" << line << "\nbut saber printed\n" << printed;
      printed = withoutSpaces(printed).substr(at + wanted.size());
    }
  }
}

TEST(Jaccard, TheClonesThatCheckForEmptyListsShowTheFix) {
  const Project project;
  project.copy("samples/jaccard");
  ASSERT_NO_FATAL_FAILURE(followWalkThrough(project));
  const Findings found(project.json({"report", "--workspace", "jaccard/.saber"}));

  EXPECT_EQ(found.json().at("use_case"), "debug");
  EXPECT_THAT(found.candidates("jaccard"),
              ElementsAre("tanimoto", "tag_overlap", "resemblance", "sharedShare"));
  for (const auto& [name, onFaulty, output] : {std::tuple("tanimoto", "fixes", "0.0"),
                                               {"tag_overlap", "fixes", "0.0"},
                                               {"resemblance", "differs", "1.0"}}) {
    const Json& clone = found.clone("jaccard", name);
    EXPECT_EQ(clone.at("on_faulty"), onFaulty) << name;
    EXPECT_EQ(clone.at("io"), 1) << name;
    EXPECT_EQ(clone.at("verdict"), "differs") << name;
    EXPECT_EQ(clone.at("trial").at("calls").at(0).at("output"), output) << name;
  }
  EXPECT_EQ(found.clone("jaccard", "sharedShare").at("on_faulty"), "same");

  ASSERT_EQ(found.json().at("suspects").size(), 1U) << "a test's own body is no suspect";
  const Json suspect = suspectIn(found, "jaccard");
  EXPECT_DOUBLE_EQ(suspect.at("suspiciousness"), 1 / std::sqrt(3.0));
  EXPECT_EQ(suspect.at("valid_inputs"), 2);
  EXPECT_EQ(suspect.at("calls").at(0).at("test"), "Jaccard.BothEmpty");
  EXPECT_EQ(suspect.at("calls").at(0).at("input"), "first = {}, second = {}");
}

class Bugs : public Test {
protected:
  static const Project& project() {
    static const Project built;
    [[maybe_unused]] static const bool isRecorded = [] {
      built.copy("tests/debug/programs");
      require(built,
              "saber build --name app -- sh -c '$CXX programs/app*.cpp -lgtest_main -lgtest -o app' && "
              "touch first-run && saber record -- ./app && saber index --name library programs/library.cpp");
      return true;
    }();
    return built;
  }

  static const Findings& found() {
    static const Findings findings(cachedJson("bugs", [] {
      return project().json({"detect", "--use-case", "debug", "--top", "0", "--faulty", "Square.PassesBut*"});
    }));
    return findings;
  }

  static Words fixesOf(const std::string& subject) {
    Words names = found().candidates(subject);
    std::erase_if(names, [&](const std::string& name) {
      return found().clone(subject, name).at("on_faulty") != "fixes";
    });
    return names;
  }

  static std::string whyNoFix(const std::string& subject, const std::string& candidate) {
    const Json& clone = found().clone(subject, candidate);
    EXPECT_EQ(clone.at("on_faulty"), "differs");
    return clone.at("trial").at("why_no_fix");
  }
};

TEST_F(Bugs, AreFixedWhereverTheirOutputsGo) {
  EXPECT_THAT(fixesOf("sortScores"), ElementsAre("lib::sorted")) << "an array in place";
  EXPECT_THAT(fixesOf("shout"), ElementsAre("lib::capitals")) << "a string in place";
  EXPECT_THAT(fixesOf("keepPositive"), ElementsAre("lib::positives")) << "a buffer and its new length";
  EXPECT_THAT(fixesOf("digitOf"), ElementsAre("lib::figure")) << "a flag and an out-parameter";
  EXPECT_THAT(fixesOf("lastSlash"), ElementsAre("lib::findLast")) << "a pointer into the argument";
  EXPECT_THAT(fixesOf("noteScore"), ElementsAre("lib::larger")) << "a global";
  EXPECT_THAT(fixesOf("doubleAll"), ElementsAre("lib::doubled")) << "a linked list";
  EXPECT_THAT(fixesOf("Account::withdraw"), ElementsAre("lib::afterPaying"))
      << "a private member, beside a vtable";
}

TEST_F(Bugs, AreFixedWhateverTheOrderOfTheArguments) {
  EXPECT_THAT(fixesOf("limit"), Contains("lib::between"));
}

TEST_F(Bugs, ThatCrashAreFixed) {
  EXPECT_THAT(fixesOf("shareOf"), ElementsAre("lib::Divider::each"));
  EXPECT_EQ(found().clone("shareOf", "lib::Divider::each").at("verdict"), "compatible");
}

TEST_F(Bugs, AFixAnswersTheCallsThatItsOwnOutputsLeadTo) {
  EXPECT_THAT(fixesOf("halve"), ElementsAre("lib::half"));
}

TEST_F(Bugs, HalfAFixIsNone) {
  EXPECT_THAT(fixesOf("triple"), ElementsAre("lib::thrice"));
  EXPECT_EQ(whyNoFix("triple", "lib::nearlyThrice"), "Triple.Eight still fails");
  EXPECT_EQ(found().clone("triple", "lib::nearlyThrice").at("trial").at("fixed_tests"),
            Json({"Triple.Seven"}));
}

TEST_F(Bugs, AFixBreaksNoValidTest) {
  EXPECT_EQ(whyNoFix("twice", "lib::nearlyTwice"), "Twice.Valid then fails");
}

TEST_F(Bugs, AFlakyTestEarnsNoFix) {
  EXPECT_THAT(whyNoFix("negate", "lib::opposite"), HasSubstr("passes even with the subject's own outputs"));
}

TEST_F(Bugs, AFlaggedTestShowsDifferencesAndEarnsNoFix) {
  EXPECT_THAT(whyNoFix("square", "lib::squared"), HasSubstr("flagged"));
  EXPECT_EQ(suspectIn(found(), "square").at("calls").at(0).at("output"), "-9");
  EXPECT_EQ(found().clone("square", "lib::squared").at("trial").at("calls").at(0).at("output"), "9");
}

TEST_F(Bugs, ASuspectWithNoCloneSaysWhy) {
  EXPECT_THAT(suspectIn(found(), "cube").at("why_no_clones").get<std::string>(), HasSubstr("no valid test"));
}

TEST_F(Bugs, AFixHintsAtTheLackingProperty) {
  EXPECT_THAT(suspectIn(found(), "sortScores").at("lacked_properties").get<Words>(),
              Contains("shuffle => equal"));
}

TEST_F(Bugs, SubjectsCanBeChosenAndTheResultIsTheSameForAnyJobs) {
  const auto with = [](const char* jobs) {
    return project().detect({"--use-case", "debug", "--subject", "triple", "--top", "1", "-j", jobs}).json();
  };
  const Json alone = with("1");
  EXPECT_EQ(alone.at("suspects").size(), 1U);
  EXPECT_THAT(Findings(alone).candidates("triple"), ElementsAre("lib::thrice"));
  EXPECT_EQ(with("3").at("clones"), alone.at("clones"));
}

// `whenRerun` is a command that the test program runs, unless it is being recorded for the first time.
void recordSums(const Project& project, const std::string& whenRerun) {
  project.write("sums.c",
                "int system(const char*);\n"
                "int odd(int n) { return n == 3 ? 0 : n % 2; }\n"
                "int low_bit(int n) { return n & 1; }\n"
                "int main(int count, char** words) {\n"
                "  system(\"test ! -e hook || sh hook\");\n"
                "  return count == 1 ? !odd(5) || odd(8) : !odd(3);\n"
                "}\n");
  require(project,
          "saber build -- saber-cc sums.c && saber record -- ./a.out && saber record -- ./a.out three");
  project.write("hook", whenRerun);
}

TEST(Budget, ALimitGivesWhatIsKnownAndClaimsNothingElse) {
  const Project project;
  recordSums(project, "");
  project.output({"list"});
  const Findings partial = project.detect({"--use-case", "debug", "--memory-limit", "1"});
  EXPECT_EQ(partial.json().at("undone").at("cause"), "memory-limit");
  EXPECT_THAT(suspectIn(partial, "odd").at("why_no_clones").get<std::string>(), HasSubstr("was stopped"));

  const Findings whole = project.detect({"--use-case", "debug", "--time-limit", "900"});
  EXPECT_TRUE(whole.json().at("undone").is_null());
  EXPECT_EQ(whole.clone("odd", "low_bit").at("on_faulty"), "fixes");
}

TEST(Budget, CtrlCEndsARunOfTheTestsAndTrustsNothingOfIt) {
  const Project project;
  recordSums(project, "kill -INT $(cat pid); sleep 900");
  const host::Finished run = project.shell("echo $$ > pid; exec saber detect --use-case debug --format json");
  EXPECT_EQ(run.status, 130) << run.errors;
  const Findings partial(Json::parse(run.output));
  EXPECT_EQ(partial.json().at("undone").at("cause"), "interrupt");
  EXPECT_THAT(partial.candidates("odd"), IsEmpty());
}

void expectBadInput(const Project& project, Words options, const char* cause, const char* cure) {
  options.insert(options.begin(), {"detect", "--use-case", "debug"});
  const host::Finished finished = project.saber(options);
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.errors, AllOf(HasSubstr(cause), HasSubstr(cure)));
}

TEST(BadInput, SaysWhatToDo) {
  const Project project;
  project.write("sums.c",
                "int odd(int n) { return n == 3 ? 0 : n % 2; }\n"
                "int low_bit(int n) { return n & 1; }\n"
                "int main(int count, char** words) { return count == 1 ? !odd(5) || odd(8) : !odd(3); }\n");
  require(project, "saber build -- sh -c '$CC sums.c -o sums'");
  expectBadInput(project, {}, "needs recorded tests", "saber record");
  require(project, "saber record -- ./sums");
  expectBadInput(project, {}, "none failed", "--faulty");
  expectBadInput(project, {"--faulty", "sum"}, "matches no recorded test", "such as sums");

  require(project, "saber record -- ./sums three");
  expectBadInput(project, {"--subject", "low_bit"}, "no faulty test called", "leave it out");
  EXPECT_EQ(project.detect({"--use-case", "debug"}).clone("odd", "low_bit").at("on_faulty"), "fixes");

  require(project, "rm sums");
  const Json clone = project.detect({"--use-case", "debug"}).clone("odd", "low_bit");
  EXPECT_EQ(clone.at("on_faulty"), "differs");
  EXPECT_THAT(clone.at("trial").at("why_no_fix").get<std::string>(), StartsWith("not tried: "));
}

}  // namespace
}  // namespace saber::testing
