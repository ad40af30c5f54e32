#include <gmock/gmock.h>

#include "cli/code_base_names.h"
#include "cli/output.h"
#include "cli/parse.h"
#include "core/error.h"
#include "host/files.h"

namespace saber::cli {
namespace {

using namespace ::testing;
using Words = std::vector<std::string>;

std::vector<Command> commands() {
  Command everything{.name = "all", .operands = {0, kAnyNumber}, .afterDashes = AfterDashes::Optional};
  for (const OptionSpec& spec : optionTable()) everything.options.push_back(spec.id);
  return {everything,
          {.name = "pair",
           .usage = "A B",
           .summary = "Takes two.",
           .examples = {{"saber pair f g", "Like so."}},
           .options = {Option::Jobs},
           .operands = {2, 2}},
          {.name = "run", .usage = "-- COMMAND...", .afterDashes = AfterDashes::Required}};
}

Arguments argumentsOf(const Words& words) {
  return std::get<Invocation>(parse(words, commands())).arguments;
}

std::string errorOf(const Words& words) {
  try {
    parse(words, commands());
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

TEST(Parse, ReadsOptionsInEveryFormAmongOperands) {
  const Arguments arguments =
      argumentsOf({"all", "a", "-j3", "--format=json", "--subject", "f*", "b", "--subject", "[g,h]", "-v",
                   "[c]", "--weights", "2,0,0.5", "--use-case", "refactor", "-o", "out", "--top", "0"});
  EXPECT_THAT(arguments.operands, ElementsAre("a", "b", "[c]"));
  EXPECT_THAT(arguments.settings.subjects, ElementsAre("f*", "[g,h]"));
  EXPECT_EQ(arguments.jobs, 3U);
  EXPECT_EQ(arguments.format, Format::Json);
  EXPECT_EQ(arguments.output, "out");
  EXPECT_TRUE(arguments.verbose);
  EXPECT_THAT(arguments.settings.weights, Optional(FieldsAre(2, 0, 0.5)));
  EXPECT_EQ(arguments.settings.useCase, analysis::UseCase::Refactor);
  EXPECT_EQ(arguments.settings.top, 0U);
  EXPECT_FALSE(arguments.settings.threshold);
}

TEST(Parse, LeavesWhatFollowsTheDashesAlone) {
  EXPECT_THAT(argumentsOf({"run", "--", "make", "-j8", "--help", "--", ""}).afterDashes,
              ElementsAre("make", "-j8", "--help", "--", ""));
}

TEST(Parse, RefusesValuesOutOfRange) {
  for (const char* weights : {"1,1", "1,1,1,1", "-1,1,1", "0,0,0", "nan,1,1", "inf,1,1", "1,,1", "a,b,c"}) {
    EXPECT_THAT(errorOf({"all", "--weights", weights}), HasSubstr("--weights takes three numbers"))
        << weights;
  }
  for (const char* threshold : {"-0.1", "1.01", "nan", "0.5x"}) {
    EXPECT_THAT(errorOf({"all", "--threshold", threshold}), HasSubstr("from 0 to 1")) << threshold;
  }
  for (const char* jobs : {"0", "-1", "2.5", "99999999999999999999"}) {
    EXPECT_THAT(errorOf({"all", "-j", jobs}), HasSubstr("--jobs takes a whole number")) << jobs;
  }
  EXPECT_THAT(errorOf({"all", "--format", "yaml"}), AllOf(HasSubstr("text, json"), HasSubstr("'yaml'")));
  EXPECT_THAT(errorOf({"all", "--workspace", ""}), HasSubstr("--workspace needs a value"));
  EXPECT_THAT(errorOf({"all", "--seed"}), HasSubstr("--seed"));
  EXPECT_THAT(errorOf({"all", "--seed", "1", "--seed", "2"}), HasSubstr("more than once"));
  EXPECT_THAT(errorOf({"all", "--all=no"}), HasSubstr("saber all --help"));
}

TEST(Parse, SaysWhereAMisplacedWordBelongs) {
  EXPECT_THAT(errorOf({"pair", "f", "g", "--top=1"}),
              HasSubstr("--top does not apply to `pair`, only to all"));
  EXPECT_THAT(errorOf({"all", "-DX"}), HasSubstr("go after `--`"));
  EXPECT_THAT(errorOf({"-j", "2", "all"}), HasSubstr("after the command's name"));
  EXPECT_THAT(errorOf({"run", "make"}), HasSubstr("goes after `--`"));
  EXPECT_THAT(errorOf({"pair", "f"}), HasSubstr("saber pair [OPTIONS] A B"));
  EXPECT_THAT(errorOf({"pair", "f", "g", "h"}), HasSubstr("'h'"));
  EXPECT_THAT(errorOf({"pair", "f", "g", "--", "x"}), HasSubstr("nothing after `--`"));
  EXPECT_THAT(errorOf({"piar"}), HasSubstr("all, pair, run"));
}

TEST(Parse, QuotesThePathInASuggestedCommand) {
  const host::ScratchFolder folder;
  const std::string path = folder / "my $code";
  host::writeFile(path, "");
  EXPECT_THAT(errorOf({path}), EndsWith("saber detect '" + path + "'"));
}

TEST(Help, ShowsACommandsOwnOptionsAndExamples) {
  for (const Words& words :
       {Words{"pair", "--help"}, Words{"help", "pair"}, Words{"pair", "--nonsense", "-h"}}) {
    EXPECT_THAT(std::get<Reply>(parse(words, commands())).text,
                AllOf(HasSubstr("-j, --jobs N"), HasSubstr("saber pair f g"), Not(HasSubstr("--top"))));
  }
}

TEST(Output, RefusesAPlaceThatCannotHoldAFile) {
  const host::ScratchFolder folder;
  writeOutput(folder / "new/file", "text");
  EXPECT_EQ(host::readFile(folder / "new/file"), "text");
  EXPECT_NO_THROW(checkOutput(folder / "newer/file"));
  EXPECT_THROW(checkOutput(folder / "new"), InputError);
  EXPECT_THROW(checkOutput(folder / "new/file/below"), InputError);
  EXPECT_NO_THROW(checkOutputFolder(folder / "new"));
  EXPECT_NO_THROW(checkOutputFolder(folder / "newer/below"));
  EXPECT_THROW(checkOutputFolder(folder / "new/file"), InputError);
  EXPECT_FALSE(takesColour(folder / "new/file"));
}

Words namesOf(Words paths) {
  const host::ScratchFolder folder;
  for (std::string& path : paths) path = folder / path;
  Words names;
  for (const NamedPath& named : nameCodeBases(paths)) names.push_back(named.name);
  return names;
}

TEST(CodeBaseNames, AreShortAndDistinct) {
  EXPECT_THAT(namesOf({"app/", "lib/a.c", "x:y"}), ElementsAre("app", "a.c", "x-y"));
  EXPECT_THAT(namesOf({"a/src", "b/src", "c"}), ElementsAre("a-src", "b-src", "c"));
  EXPECT_THAT(namesOf({"a/src", "b/src", "a-src"}), ElementsAre("a-src", "b-src", "a-src-2"));
  EXPECT_THAT(namesOf({"app", "app/", "lib/../app"}), ElementsAre("app"));
}

}  // namespace
}  // namespace saber::cli
