#include "cli/help.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "core/lines.h"
#include "host/terminal.h"
#include "report/text/page.h"

namespace saber::cli {
namespace {

using report::Page;
using report::Row;
using report::Tone;

// Longer lines of prose are hard to read.
constexpr unsigned kWidest = 110;

Page helpPage() {
  const unsigned width = host::terminalWidth(STDOUT_FILENO);
  return Page(
      {.colour = host::wantsColour(STDOUT_FILENO), .width = width == 0 ? kWidest : std::min(width, kWidest)});
}

Row rowOf(const OptionSpec& spec) {
  std::string forms = (spec.letter == 0 ? "    " : spec.shortForm() + ", ") + spec.longForm();
  if (!spec.value.empty()) forms += fmt::format(" {}", spec.value);
  return {report::whole(forms), meaningOf(spec)};
}

void writeExamples(Page& page, std::span<const Example> examples) {
  if (!examples.empty()) page.heading("Examples:");
  for (const Example& example : examples) {
    page.line(1, {report::whole(std::string(example.commandLine))});
    page.paragraph(3, {{std::string(example.purpose), Tone::Faint}});
  }
}

}  // namespace

std::string_view version() {
  return SABER_VERSION;
}

std::string overview(std::span<const Command> commands) {
  Page page = helpPage();
  page.paragraph(0, {"saber finds C and C++ functions that behave alike, by running them."});
  page.gap();
  page.line(0, {{"Usage:", Tone::Strong}, " saber COMMAND [OPTIONS] ..."});
  page.line(0, {"       saber --help | --version"});
  page.heading("Commands:");
  std::vector<Row> rows;
  for (const Command& command : commands)
    rows.push_back({std::string(command.name), std::string(command.summary)});
  page.table(1, rows);
  constexpr Example kExamples[] = {
      {"saber detect src", "Find the clones in a folder."},
      {"saber compare parse_int to_number", "Show all the evidence on one pair."}};
  writeExamples(page, kExamples);
  page.gap();
  page.paragraph(0, {"`saber COMMAND --help` gives a command's options and examples."});
  return std::move(page).finish();
}

std::string helpFor(const Command& command) {
  Page page = helpPage();
  page.paragraph(0, {std::string(command.summary)});
  page.gap();
  page.line(0, {{"Usage:", Tone::Strong}, " ", usageOf(command)});
  page.gap();
  for (const std::string& paragraph : paragraphsOf(command.details)) {
    paragraph.starts_with(' ') ? page.line(0, {paragraph}) : page.paragraph(0, {paragraph});
  }
  page.heading("Options:");
  std::vector<Row> rows;
  for (const Option option : command.options) rows.push_back(rowOf(specOf(option)));
  rows.push_back({"-h, --help", "show this help"});
  page.table(1, rows);
  writeExamples(page, command.examples);
  return std::move(page).finish();
}

std::string usageOf(const Command& command) {
  return fmt::format("saber {}{}{}{}", command.name, command.options.empty() ? "" : " [OPTIONS]",
                     command.usage.empty() ? "" : " ", command.usage);
}

std::string meaningOf(const OptionSpec& spec) {
  return fmt::format("{}{}", spec.help, spec.repeats ? " (may be repeated)" : "");
}

std::vector<std::string> paragraphsOf(std::string_view details) {
  std::vector<std::string> paragraphs;
  for (const std::string_view line : splitLines(details)) {
    if (paragraphs.empty() || line.starts_with(' ') || paragraphs.back().starts_with(' ')) {
      paragraphs.emplace_back(line);
    } else {
      paragraphs.back().append(" ").append(line);
    }
  }
  return paragraphs;
}

}  // namespace saber::cli
