#include "cli/config.h"

#include <gmock/gmock.h>

#include "core/error.h"
#include "tests/end_to_end/harness.h"
#include "tests/support/source_tree.h"
#include "tests/teams/sources.h"

namespace saber::testing {
namespace {

using namespace ::testing;

class Config : public Test {
protected:
  Config() {
    for (const cli::OptionSpec& spec : cli::optionTable()) commands_[0].options.push_back(spec.id);
  }

  cli::Arguments read(std::string_view text, const Words& words = {"detect"}) const {
    project_.write("config", text);
    auto invocation = std::get<cli::Invocation>(cli::parse(words, commands_));
    cli::applyConfig(project_.path() / "config", commands_, invocation);
    return invocation.arguments;
  }

  std::string errorIn(std::string_view text) const {
    try {
      read(text);
    } catch (const InputError& error) {
      return error.what();
    }
    return "no error";
  }

  Project project_;
  std::vector<cli::Command> commands_{
      {.name = "detect"},
      {.name = "list", .options = {cli::Option::Config, cli::Option::Format, cli::Option::Jobs}}};
};

TEST_F(Config, ReadsAlikeHoweverItWasSaved) {
  std::string utf16 = "\xff\xfe";
  const std::string clean = "top: 3\nweights: 2,1,0\nexhaustive: true\nsubject:\n  - f*\n  - g\n";
  for (const char c : clean) utf16 += {c, '\0'};
  for (const std::string& text :
       {clean, utf16,
        std::string("\xef\xbb\xbftop: 3\r\nweights: 2,1,0\r\nexhaustive: true\r\nsubject:\r\n- f*\r\n- g"),
        std::string("---\nsubject: ['f*', \"g\"]  # two\n\nexhaustive: Yes\nweights: [2, 1, 0]\ntop: "
                    "'3'\nexclude:\n")}) {
    const analysis::Settings settings = read(text).settings;
    EXPECT_EQ(settings.top, 3U);
    EXPECT_THAT(settings.weights, Optional(FieldsAre(2, 1, 0)));
    EXPECT_TRUE(settings.exhaustive);
    EXPECT_THAT(settings.subjects, ElementsAre("f*", "g"));
  }
  for (const char* empty : {"", "# nothing yet\n", "---\n", "detect:\n"})
    EXPECT_EQ(read(empty).settings.top, 5U);
}

TEST_F(Config, AMistakeNamesItsLineAndTheNearestChoice) {
  const std::pair<const char*, const char*> mistakes[] = {
      {"top: 1\ntreshold: 0.5", "config:2: unknown key 'treshold'; the nearest is threshold"},
      {"use_case: feature", "the nearest is use-case"},
      {"\r\n\r\nuse-case: refacter", "config:3: use-case takes one of"},
      {"with:\n- tests\n- vendor",
       "config:3: with takes one of tests, generated, vendored, not 'vendor'; the nearest is vendored"},
      {"exhaustive: ture", "the nearest is true"},
      {"list:\n  job: 2", "config:2: unknown key 'job'; the nearest is jobs"},
      {"list:\n  top: 2", "config:2: top does not apply to `list`, only to detect"},
      {"lists:\n  jobs: 2", "the nearest is list"},
      {"threshold: 0,5", "config:1: threshold takes a number from 0 to 1"},
      {"top: [1, 2]", "top takes one value"},
      {"top:", "top takes one value"},
      {"top: 1\ntop: 2", "config:2: top is on line 1 too"},
      {"write-baseline: a", "give it on the command line"},
      {"top: 1\nexclude: *.pb.cc", "config:2: this is not valid YAML"},
      {"exclude: *old", "in quotes"},
      {"exclude:\n- !old", "config:2: expected a plain value"},
      {"exclude:\n\t- old", "not tabs"},
      {"top:1", "a space after the colon"},
      {"top: 1\nseed 2\njobs: 1\n", "config:2:"},
      {"top: 1\n# caf\xe9\n", "config:2:"},
      {"top: 1\n---\ntop: 2", "a second document"},
  };
  for (const auto& [text, message] : mistakes) EXPECT_THAT(errorIn(text), HasSubstr(message)) << text;
  EXPECT_THAT(errorIn("exclude: " + std::string(500'000, '[')), HasSubstr("config:1:"));
}

TEST_F(Config, TheCommandLineGoesBeforeASectionAndThatBeforeTheTop) {
  const char* text =
      "seed: 1\ntop: 1\nsubject: f\nwith: tests\nexhaustive: on\ndetect:\n  top: 2\n  exhaustive: off\n";
  const cli::Arguments arguments =
      read(text, {"detect", "--seed", "3", "--subject", "g", "--with", "vendored"});
  EXPECT_EQ(arguments.seed, 3U);
  EXPECT_EQ(arguments.settings.top, 2U);
  EXPECT_FALSE(arguments.settings.exhaustive);
  EXPECT_THAT(arguments.settings.subjects, ElementsAre("g"));
  EXPECT_THAT(arguments.scope.with, SizeIs(2));
}

TEST_F(Config, NeverGetsInTheWayOfAnotherKindOfRun) {
  const char* text =
      "format: json\noutput: out.json\nverbose: true\nall: true\nbaseline: b\nfail-on-new: true\n";
  EXPECT_EQ(read(text).output, project_.path() / "out.json");
  EXPECT_EQ(read(text).baseline, project_.path() / "b");
  EXPECT_FALSE(read(text).verbose);
  EXPECT_FALSE(read(text).settings.showAll);
  EXPECT_EQ(read(text, {"list"}).format, cli::Format::Text);
  EXPECT_EQ(read(text, {"detect", "--format", "text"}).output, "");
  EXPECT_EQ(read(text, {"detect", "--write-baseline", "b"}).baseline, "");
  EXPECT_FALSE(read(text, {"detect", "--use-case", "refactor"}).failOnNew);
}

TEST_F(Config, IsLookedForUpToTheTopOfACheckout) {
  project_.write(".saber.yaml", "");
  project_.write("repo/.git", "");
  project_.write("repo/src/a.c", "");
  EXPECT_EQ(cli::findConfig(project_.path()), project_.path() / ".saber.yaml");
  EXPECT_EQ(cli::findConfig(project_.path() / "repo/src"), "");
  project_.write("repo/.saber.yaml", "");
  EXPECT_EQ(cli::findConfig(project_.path() / "repo/src"), project_.path() / "repo/.saber.yaml");
}

TEST_F(Config, ThatOfTheManualWorksFromAnyFolder) {
  const std::string page = host::readFile(sourceTree() / "docs/teams.md");
  const std::size_t start = page.find("# .saber.yaml\n");
  project_.write(".saber.yaml", page.substr(start, page.find("```", start) - start));
  project_.write(".git", "");
  project_.write("src/a.c", digitSumByLoop("own"));
  project_.write("src/legacy/b.c", digitSumByRecursion("old"));
  const host::Finished run =
      project_.shell("cd src && saber detect . --write-baseline ../saber-baseline.json && saber detect");
  EXPECT_EQ(run.status, 0) << run.errors;
  EXPECT_THAT(run.errors, HasSubstr("taking options from ../.saber.yaml"));
  EXPECT_THAT(run.output, AllOf(HasSubstr("by a glob: 1 function in legacy/b.c"),
                                HasSubstr("New since the baseline ../saber-baseline.json: nothing")));
  EXPECT_THAT(project_.shell("cd src && saber detect --no-config").output,
              HasSubstr("Found 1 set of duplicates"));
}

}  // namespace
}  // namespace saber::testing
