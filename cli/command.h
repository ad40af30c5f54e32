// Describes saber's subcommands (`detect`, `index` and so on) and keeps the registry of them. Each command is
// one file in commands/, which registers itself:
//
//   ExitStatus forget(const Arguments& arguments) { … }
//
//   const Registration kForget({
//       .name = "forget",
//       .group = CommandGroup::Housekeeping,
//       .usage = "NAME",
//       .summary = "Remove a code base from the workspace.",
//       .examples = {{"saber forget vendor", "Stop looking for clones in `vendor`."}},
//       .options = {Option::Workspace},
//       .operands = {1, 1},
//       .run = forget,
//   });
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>
#include <vector>

#include "cli/arguments.h"
#include "cli/options.h"

namespace saber::cli {

// `build` may also return the exit status of a failed build command, cast to this type.
enum class ExitStatus : std::uint8_t {
  Success = 0,
  GateTripped = 1,  // a CI gate found something, or no test could be written
  BadInput = 2,     // a command may throw InputError instead
  NothingAnalysed = 3,
  Unchecked = 4,       // a CI gate found nothing, but could not check all the new or edited code
  InternalError = 70,  // any other exception
  Interrupted = 130,
};

// The help lists commands in this order, and then by name.
enum class CommandGroup : std::uint8_t { Gathering, Analysis, Housekeeping };

// Whether a command takes words after `--`.
enum class AfterDashes : std::uint8_t { Nothing, Optional, Required };

constexpr std::size_t kAnyNumber = std::numeric_limits<std::size_t>::max();

// A workspace of an older format is upgraded before any command that may change it.
enum class WorkspaceUse : std::uint8_t { MayChange, OnlyReads };

struct OperandCount {
  std::size_t least = 0;
  std::size_t most = 0;
};

struct Example {
  std::string_view commandLine;
  std::string_view purpose;
};

struct Command {
  std::string_view name;
  CommandGroup group = CommandGroup::Gathering;
  std::string_view usage;    // what follows the options: "[PATH...] [-- FLAGS...]"
  std::string_view summary;  // one line
  std::string_view details;  // its lines are joined and wrapped again, unless they are indented
  std::vector<Example> examples;
  std::vector<Option> options;       // any other is an error
  Format lastFormat = Format::Json;  // the command supports this format and those listed before it
  OperandCount operands;
  AfterDashes afterDashes = AfterDashes::Nothing;
  WorkspaceUse workspaceUse = WorkspaceUse::MayChange;
  bool checksOutputItself = false;  // otherwise `-o` is checked as a file before the command runs
  ExitStatus (*run)(const Arguments& arguments) = nullptr;

  bool takes(Option option) const;
};

// Registers a command. It adds the options that others imply: --color for an analysis that takes --format,
// and --config and --no-config for a command that takes --workspace.
struct Registration {
  explicit Registration(Command command);
};

std::span<const Command> registeredCommands();

// Returns the names of the commands that accept the option.
std::vector<std::string> commandsTaking(Option option, std::span<const Command> commands);

}  // namespace saber::cli
