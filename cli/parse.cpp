#include "cli/parse.h"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "cli/help.h"
#include "core/error.h"
#include "core/spelling.h"
#include "core/text.h"

namespace saber::cli {
namespace {

bool looksLikeOption(std::string_view word) {
  return word.size() > 1 && word.front() == '-';
}

// Returns a suggestion such as " (did you mean detect?)", or an empty string.
std::string suggestionFor(std::string_view word, std::span<const std::string> choices,
                          std::string_view prefix = "") {
  if (choices.empty() || !isCloseTo(word, nearest(word, choices))) return "";
  return fmt::format(" (did you mean {}{}?)", prefix, nearest(word, choices));
}

const Command& commandNamed(const std::string& name, std::span<const Command> commands) {
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (command.name == name) return command;
    names.emplace_back(command.name);
  }
  if (looksLikeOption(name)) {
    throw InputError(fmt::format("options go after the command's name: saber COMMAND {} ...", name));
  }
  const std::string guess = suggestionFor(name, names);
  std::error_code ignored;
  if (guess.empty() && std::filesystem::exists(name, ignored))
    throw InputError(fmt::format("a command goes before the path: saber detect {}", shellWord(name)));
  throw InputError(
      fmt::format("there is no command '{}'{}; the commands are {}", name, guess, join(names, ", ")));
}

[[noreturn]] void refuseOption(const std::string& word, const Command& command,
                               std::span<const Command> commands) {
  const bool isLong = word.starts_with("--");
  const std::string form = word.substr(0, isLong ? word.find('=') : 2);
  std::vector<std::string> own;
  for (const OptionSpec& spec : optionTable()) {
    if (command.takes(spec.id)) own.emplace_back(spec.name);
    if (spec.longForm() != form && spec.shortForm() != form) continue;
    throw InputError(fmt::format("{} does not apply to `{}`, only to {}", form, command.name,
                                 join(commandsTaking(spec.id, commands), ", ")));
  }
  const std::string guess = isLong ? suggestionFor(form.substr(2), own, "--") : "";
  const bool mayBeMisplaced = guess.empty() && command.afterDashes != AfterDashes::Nothing;
  throw InputError(fmt::format("unknown option {}{}; see `saber {} --help`{}", word, guess, command.name,
                               mayBeMisplaced ? ". Flags for another program go after `--`" : ""));
}

CLI::Option* declare(CLI::App& app, const OptionSpec& spec) {
  const std::string forms = spec.letter == 0 ? spec.longForm() : spec.shortForm() + "," + spec.longForm();
  if (spec.value.empty()) return app.add_flag(forms)->disable_flag_override();
  return app.add_option(forms)->type_name(std::string(spec.value))->take_all();
}

// Every word that is not one of the command's options ends up in `operands`.
Invocation readOptions(std::span<const std::string> words, const Command& command) {
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  std::vector<std::pair<Option, const CLI::Option*>> declared;
  for (const Option option : command.options) declared.emplace_back(option, declare(app, specOf(option)));
  try {
    std::vector<std::string> lastFirst(words.rbegin(), words.rend());
    app.parse(lastFirst);
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; see `saber {} --help`", error.what(), command.name));
  }

  Invocation invocation{.command = &command,
                        .arguments = {.command = command.name, .operands = app.remaining()}};
  for (const auto& [option, given] : declared) {
    if (given->count() > 1 && !specOf(option).repeats) {
      throw InputError(fmt::format("{} is given more than once; keep one", specOf(option).longForm()));
    }
    for (const std::string& value : given->results()) {
      setOption(invocation.arguments, option, value, specOf(option).longForm());
      invocation.arguments.commandLine.push_back({option, value});
    }
  }
  return invocation;
}

void checkOperands(const Arguments& arguments, const Command& command) {
  const auto refuse = [&](const std::string& cause) {
    throw InputError(fmt::format("{}; usage: {}", cause, usageOf(command)));
  };
  if (command.afterDashes == AfterDashes::Required && arguments.afterDashes.empty()) {
    refuse("the command to run goes after `--`");
  }
  if (command.afterDashes == AfterDashes::Nothing && !arguments.afterDashes.empty()) {
    refuse(fmt::format("`{}` takes nothing after `--`", command.name));
  }
  if (arguments.operands.size() < command.operands.least) refuse("an argument is missing");
  if (arguments.operands.size() > command.operands.most) {
    refuse(fmt::format("unexpected argument '{}'", arguments.operands[command.operands.most]));
  }
  if (std::ranges::count(arguments.operands, "") > 0) refuse("an argument is empty");
}

bool asksForHelp(const std::string& word) {
  return word == "--help" || word == "-h";
}

}  // namespace

std::variant<Invocation, Reply> parse(std::span<const std::string> words, std::span<const Command> commands) {
  if (words.empty())
    throw InputError("no command was given; try `saber detect FOLDER`, or see `saber --help`");
  if (words.front() == "--version" || words.front() == "version")
    return Reply{fmt::format("saber {}\n", version())};
  if (asksForHelp(words.front()) || words.front() == "help") {
    return Reply{words.size() == 1 ? overview(commands) : helpFor(commandNamed(words[1], commands))};
  }

  const Command& command = commandNamed(words.front(), commands);
  const auto dashes = std::ranges::find(words, "--");
  const std::span own(words.begin() + 1, dashes);
  if (std::ranges::any_of(own, asksForHelp)) return Reply{helpFor(command)};

  Invocation invocation = readOptions(own, command);
  Arguments& arguments = invocation.arguments;
  for (const std::string& word : arguments.operands) {
    if (looksLikeOption(word)) refuseOption(word, command, commands);
  }
  if (dashes != words.end()) arguments.afterDashes.assign(dashes + 1, words.end());
  checkOperands(arguments, command);
  return invocation;
}

}  // namespace saber::cli
