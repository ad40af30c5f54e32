// Every option is declared once, in options.cpp. The parser, the config, the help, the man page and the
// completions derive from that table.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments.h"

namespace saber::cli {

enum class Option : std::uint8_t {
  Workspace,
  Format,
  Output,
  Verbose,
  Jobs,
  Seed,
  Colour,
  Config,
  NoConfig,
  Include,
  Exclude,
  With,
  Baseline,
  FailOnNew,
  WriteBaseline,
  Name,
  BuildFolder,
  Count,
  Signature,
  Branch,
  Test,
  Graph,
  Force,
  NoRun,
  UseCase,
  Subject,
  Weights,
  Threshold,
  RelevanceRatio,
  Top,
  Faulty,
  All,
  Exhaustive,
  TimeLimit,
  MemoryLimit,
  Timeout,
  LessRelevant,
  Relevant,
};

// What an option means in a config.
enum class InConfig : std::uint8_t {
  Default,      // for every command that takes it, unless the command line gives it
  Added,        // to what the command line gives
  ForFindings,  // outside a command's section it is only for `detect` and `report`
  Never,
};

struct OptionSpec {
  Option id;
  std::string_view name;   // without the dashes
  char letter = 0;         // of the short form, if it has one
  std::string_view value;  // what the help calls its value; empty if it takes none
  bool repeats = false;
  std::string_view help;
  // Throws InputError with what the option takes: "a number from 0 to 1".
  void (*store)(Arguments& arguments, std::string_view value);
  InConfig inConfig = InConfig::Default;
  // If this is set, a config's value is used only in runs for which it holds.
  bool (*applies)(const Arguments& arguments) = nullptr;

  bool takesPath() const { return value == "FILE" || value == "DIR"; }
  std::string longForm() const { return "--" + std::string(name); }
  std::string shortForm() const { return letter == 0 ? "" : std::string{'-', letter}; }
};

std::span<const OptionSpec> optionTable();
const OptionSpec& specOf(Option option);

// The words that it takes, if it takes only a few.
std::vector<std::string> choicesOf(const OptionSpec& spec);

// Throws InputError, which calls the option `spelling` and says what it takes.
void setOption(Arguments& arguments, Option option, std::string_view value, std::string_view spelling);

}  // namespace saber::cli
