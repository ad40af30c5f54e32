// The table of saber's command-line options. Every option is declared once, in options.cpp. The parser, the
// config file, the help, the man page and the shell completions all derive from that table.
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
  Factories,
  Samples,
  Colour,
  Config,
  NoConfig,
  Include,
  Exclude,
  With,
  Library,
  NoCatalogue,
  Baseline,
  FailOnNew,
  WriteBaseline,
  FailOnChange,
  Tests,
  Name,
  BuildFolder,
  Count,
  Signature,
  Branch,
  Test,
  Graph,
  Framework,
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
  Patch,
  Exhaustive,
  TimeLimit,
  MemoryLimit,
  Cache,
  PrivateCache,
  Slurm,
  Shard,
  Timeout,
  LessRelevant,
  Relevant,
};

// How an option's value in the config file is used.
enum class InConfig : std::uint8_t {
  Default,     // by every command that takes it, unless the command line gives it
  Added,       // in addition to the values on the command line
  ForReports,  // outside a command's section, only by `detect` and `report`
  Never,
};

struct OptionSpec {
  Option id;
  std::string_view name;   // without the dashes
  char letter = 0;         // of the short form, if it has one
  std::string_view value;  // what the help calls its value; empty if it takes none
  bool repeats = false;
  std::string_view help;
  // Parses the value into `arguments`. Throws InputError that says what is expected: "a number from 0 to 1".
  void (*store)(Arguments& arguments, std::string_view value);
  InConfig inConfig = InConfig::Default;
  // If this is set, the config file's value is used only in runs for which it returns true.
  bool (*applies)(const Arguments& arguments) = nullptr;

  bool takesPath() const { return value == "FILE" || value == "DIR" || value == "PATH"; }
  std::string longForm() const { return "--" + std::string(name); }
  std::string shortForm() const { return letter == 0 ? "" : std::string{'-', letter}; }
};

std::span<const OptionSpec> optionTable();
const OptionSpec& specOf(Option option);

// Returns the allowed values of an option that accepts only a few words; otherwise an empty list.
std::vector<std::string> choicesOf(const OptionSpec& spec);

// Throws InputError with a message that names the option as `spelling` and says what it accepts.
void setOption(Arguments& arguments, Option option, std::string_view value, std::string_view spelling);

}  // namespace saber::cli
