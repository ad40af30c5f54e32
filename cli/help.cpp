#include "cli/help.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace saber::cli {
namespace {

using Row = std::pair<std::string, std::string>;

std::string table(std::span<const Row> rows) {
  std::size_t width = 0;
  for (const Row& row : rows) width = std::max(width, row.first.size());
  std::string text;
  for (const auto& [term, meaning] : rows) text += fmt::format("  {:<{}}  {}\n", term, width, meaning);
  return text;
}

Row rowOf(const OptionSpec& spec) {
  std::string forms = (spec.letter == 0 ? "    " : spec.shortForm() + ", ") + spec.longForm();
  if (!spec.value.empty()) forms += fmt::format(" {}", spec.value);
  return {forms, fmt::format("{}{}", spec.help, spec.repeats ? " (may be repeated)" : "")};
}

}  // namespace

std::string versionText() {
  return "saber " SABER_VERSION "\n";
}

std::string overview(std::span<const Command> commands) {
  std::vector<Row> rows;
  for (const Command& command : commands) rows.emplace_back(command.name, command.summary);
  return fmt::format(R"(saber finds C and C++ functions that behave alike, by running them.

Usage: saber COMMAND [OPTIONS] ...
       saber --help | --version

Commands:
{}
Examples:
  saber detect src
      Find the clones in a folder.
  saber compare parse_int to_number
      Show all the evidence on one pair.

`saber COMMAND --help` gives a command's options and examples.
)",
                     table(rows));
}

std::string usageOf(const Command& command) {
  return fmt::format("saber {} [OPTIONS]{}{}", command.name, command.usage.empty() ? "" : " ", command.usage);
}

std::string helpFor(const Command& command) {
  std::string text = fmt::format("{}\n\nUsage: {}\n", command.summary, usageOf(command));
  if (!command.details.empty()) text += fmt::format("\n{}\n", command.details);

  std::vector<Row> rows;
  for (const Option option : command.options) rows.push_back(rowOf(specOf(option)));
  rows.emplace_back("-h, --help", "show this help");
  text += "\nOptions:\n" + table(rows);

  if (!command.examples.empty()) text += "\nExamples:\n";
  for (const Example& example : command.examples) {
    text += fmt::format("  {}\n      {}\n", example.commandLine, example.purpose);
  }
  return text;
}

}  // namespace saber::cli
