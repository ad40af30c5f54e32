#include "cli/manual.h"

#include <fmt/core.h>

#include "cli/help.h"
#include "core/text.h"

namespace saber::cli {
namespace {

constexpr std::string_view kStart = R"(.SH NAME
saber \- find C and C++ functions that behave alike
.SH SYNOPSIS
.B saber
.I COMMAND
.RI [ OPTIONS "] ..."
.SH DESCRIPTION
saber compiles your sources, runs each function on generated inputs in a sandbox, and tries to refute every
match before it reports one.
Results go to standard output, and progress and warnings to standard error.
)";

constexpr std::string_view kEnd = R"(.SH EXIT STATUS
.TP
.B 0
It ran. Files that did not compile and functions that were skipped are listed, not fatal.
.TP
.B 1
A gate tripped, or no test could be produced.
.TP
.B 2
Bad usage or bad input.
.TP
.B 3
Nothing could be analysed.
.TP
.B 4
A gate found nothing, but could not search all the new or edited code.
.TP
.B 70
A bug in saber.
.SH ENVIRONMENT
.TP
.BR NO_COLOR ", " FORCE_COLOR
Never colour text, or colour it even off a terminal.
.TP
.B COLUMNS
The width of the terminal.
.TP
.B SABER_HYPERLINK
What a place in a file links to, such as vscode://file{path}:{line}, or none.
.SH FILES
.TP
.I .saber/
The workspace: code bases, recorded tests and cached results.
.TP
.I .saber.yaml
Options for a project, under their long names.
)";

// Escapes one line of text for roff. Text between backquotes becomes bold.
std::string roff(std::string_view text) {
  std::string result = "\\&";
  bool isBold = false;
  for (const char c : text) {
    switch (c) {
      case '\\':
        result += "\\e";
        break;
      case '-':
        result += "\\-";
        break;
      case '\'':
        result += "\\(aq";
        break;
      case '`':
        result += (isBold = !isBold) ? "\\fB" : "\\fR";
        break;
      default:
        result += c;
    }
  }
  return result + '\n';
}

std::string sectionOf(const Command& command) {
  std::string text = ".SS\n" + roff(usageOf(command)) + roff(command.summary);
  for (const std::string& paragraph : paragraphsOf(command.details)) {
    text += paragraph.starts_with(' ') ? ".br\n" + roff(paragraph) : ".PP\n" + roff(paragraph);
  }
  std::vector<std::string> options;
  for (const Option option : command.options) options.push_back('`' + specOf(option).longForm() + '`');
  if (!options.empty()) text += ".PP\n" + roff("Options: " + join(options, ", "));
  for (const Example& example : command.examples)
    text += ".TP\n" + roff(fmt::format("`{}`", example.commandLine)) + roff(example.purpose);
  return text;
}

}  // namespace

std::string manualPage(std::span<const Command> commands) {
  std::string page =
      fmt::format(".TH SABER 1 \"\" \"saber {}\"\n.nh\n.ad l\n{}.SH COMMANDS\n", version(), kStart);
  for (const Command& command : commands) page += sectionOf(command);
  page += ".SH OPTIONS\n";
  for (const OptionSpec& spec : optionTable()) {
    const std::string letter = spec.letter == 0 ? "" : fmt::format("`{}`, ", spec.shortForm());
    page +=
        ".TP\n" + roff(fmt::format("{}`{}` {}", letter, spec.longForm(), spec.value)) + roff(meaningOf(spec));
  }
  return page.append(kEnd);
}

}  // namespace saber::cli
