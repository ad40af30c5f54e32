#include <gmock/gmock.h>

#include "cli/options.h"
#include "report/text/page.h"
#include "tests/end_to_end/harness.h"
#include "tests/teams/sources.h"

namespace saber::testing {
namespace {

using namespace ::testing;

TEST(Wrapping, KeepsColumnsLiteralsAndPlacesWhole) {
  report::Page page({.directory = "/p", .width = 30});
  page.table(1,
             std::array{report::Row{page.place("/p/a b.c", 7), "int f(int first, int sécond, int third)"}});
  page.line(0, {"call with", R"( "one \" long string literal")", " ends"});
  page.paragraph(1, {"a word that is longer than_the_whole_width_of_the_page"});
  EXPECT_EQ(std::move(page).finish(), R"(  a b.c:7  int f(int first,
           int sécond, int
           third)
call with
    "one \" long string literal"
    ends
  a word that is longer
  than_the_whole_width_of_the_page
)");
}

TEST(Hyperlinks, CannotBeEscapedByAPath) {
  report::Page page({.directory = "/p", .hyperlink = "editor://{path}:{line}"});
  page.line(0, {page.place("/p/{line} \x1b.c", 7)});
  EXPECT_EQ(std::move(page).finish(),
            "\x1b]8;;editor:///p/%7Bline%7D%20%1B.c:7\x1b\\{line} \\x1b.c:7\x1b]8;;\x1b\\\n");
}

TEST(Terminal, GetsColourWidthAndLinksAsItAllows) {
  const Project project;
  project.write("src/a.c", digitSumByLoop("first") + digitSumByRecursion("second"));
  project.output({"detect", "src"});
  const std::string clean = "env -i PATH=\"$PATH\" TERM=xterm ";
  const auto onTerminal = [&](const std::string& variables, const std::string& options = "") {
    return project.shell(clean + variables + " script -qc 'saber report " + options + "' /dev/null").output;
  };
  const auto isPlain = AllOf(HasSubstr("equivalent"), Not(HasSubstr("\x1b")));
  EXPECT_THAT(onTerminal(""), AllOf(HasSubstr("\x1b[32mequivalent"), Not(HasSubstr("\x1b]8"))));
  EXPECT_THAT(onTerminal("VTE_VERSION=7000"), HasSubstr("/src/a.c#1\x1b\\"));
  EXPECT_THAT(onTerminal("NO_COLOR=1 VTE_VERSION=7000"), isPlain);
  EXPECT_THAT(onTerminal("TERM=dumb"), isPlain);
  EXPECT_THAT(onTerminal("", "--color never"), isPlain);
  EXPECT_THAT(onTerminal("NO_COLOR=1 COLUMNS=30"),
              HasSubstr("  1. Duplicates (complexity 2,\r\n      4 lines)"));
  EXPECT_THAT(onTerminal("NO_COLOR=1 COLUMNS=29"), HasSubstr("  1. Duplicates (complexity\r\n"));
  EXPECT_THAT(project.shell(clean + "COLUMNS=20 saber report").output,
              AllOf(isPlain, HasSubstr("Duplicates (complexity 2, 4 lines)")));
  EXPECT_THAT(project.output({"report", "--color", "always"}), HasSubstr("\x1b[32m"));
}

TEST(Usage, ASlipGetsWhatWasMeant) {
  const Project project;
  project.write("src/a.c", "");
  EXPECT_THAT(project.saber({"dectet"}).errors, HasSubstr("did you mean detect?"));
  EXPECT_THAT(project.saber({"detect", "--treshold=1"}).errors, HasSubstr("did you mean --threshold?"));
  EXPECT_THAT(project.saber({"detect", "--format", "JSON"}).errors, HasSubstr("the nearest is json"));
  EXPECT_THAT(project.saber({"src"}).errors, HasSubstr("saber detect src"));
}

TEST(Completion, OffersCommandsOptionsAndValuesInBash) {
  const Project project;
  project.write("try", R"sh(source <(saber completion bash)
COMP_WORDS=(saber "$@") COMP_CWORD=$#
_saber
printf %s "${COMPREPLY[*]}")sh");
  const auto offers = [&](const std::string& words) { return project.shell("bash try " + words).output; };
  EXPECT_EQ(offers("det"), "detect");
  EXPECT_EQ(offers("detect --th"), "--threshold");
  EXPECT_EQ(offers("list --th"), "");
  EXPECT_EQ(offers("detect --with ''"), "tests generated vendored");
  EXPECT_EQ(offers("detect --use-case = ref"), "refactor");
  EXPECT_EQ(offers("profiles ''"), "export import");
  EXPECT_EQ(offers("build -- make --"), "");
}

TEST(Manual, AndTheCompletionsHaveEveryOption) {
  const Project project;
  const host::Finished page = project.shell("saber manual | groff -man -ww -Tascii -P-cbou -rLL=200n");
  EXPECT_EQ(page.errors, "");
  EXPECT_THAT(page.output, HasSubstr("saber detect --use-case feature --subject 'Cache::*' app vendor"));
  const std::string zsh = project.output({"completion", "zsh"});
  const std::string fish = project.output({"completion", "fish"});
  for (const cli::OptionSpec& spec : cli::optionTable()) {
    EXPECT_THAT(page.output, HasSubstr(spec.longForm()));
    EXPECT_THAT(zsh, HasSubstr(spec.longForm()));
    EXPECT_THAT(fish, HasSubstr("-l " + std::string(spec.name) + " "));
  }
}

}  // namespace
}  // namespace saber::testing
