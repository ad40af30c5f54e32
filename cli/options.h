// Every option is declared once, in options.cpp. The parser and the help derive from that table.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "cli/arguments.h"

namespace saber::cli {

enum class Option : std::uint8_t {
  Workspace,
  Format,
  Output,
  Verbose,
  Jobs,
  Seed,
  Name,
  BuildFolder,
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
  Timeout,
  LessRelevant,
  Relevant,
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

  std::string longForm() const { return "--" + std::string(name); }
  std::string shortForm() const { return letter == 0 ? "" : std::string{'-', letter}; }
};

std::span<const OptionSpec> optionTable();
const OptionSpec& specOf(Option option);

// Throws InputError, naming the option and what it takes.
void setOption(Arguments& arguments, Option option, std::string_view value);

}  // namespace saber::cli
