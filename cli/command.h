// A command is one file in commands/, which registers itself:
//
//   ExitStatus forget(const Arguments& arguments) { … }
//
//   const Registration kForget({
//       .name = "forget",
//       .stage = Stage::Housekeeping,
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

// `build` also ends with the status of a build that failed, cast to this.
enum class ExitStatus : std::uint8_t {
  Success = 0,
  GateTripped = 1,
  BadInput = 2,  // or throw InputError
  NothingAnalysed = 3,
  Unchecked = 4,       // a gate found nothing, but could not check all the new or edited code
  InternalError = 70,  // any other exception
  Interrupted = 130,
};

// The help lists commands in this order, and then by name.
enum class Stage : std::uint8_t { Gathering, Analysis, Housekeeping };

// Whether a command takes words after `--`.
enum class AfterDashes : std::uint8_t { Nothing, Optional, Required };

constexpr std::size_t kAnyNumber = std::numeric_limits<std::size_t>::max();

// A workspace is upgraded before any command that may change it.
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
  Stage stage = Stage::Gathering;
  std::string_view usage;    // what follows the options: "[PATH...] [-- FLAGS...]"
  std::string_view summary;  // one line
  std::string_view details;  // its lines are joined and wrapped again, unless they are indented
  std::vector<Example> examples;
  std::vector<Option> options;       // any other is an error
  Format lastFormat = Format::Json;  // it writes this one and those before it
  OperandCount operands;
  AfterDashes afterDashes = AfterDashes::Nothing;
  WorkspaceUse workspaceUse = WorkspaceUse::MayChange;
  ExitStatus (*run)(const Arguments& arguments) = nullptr;

  bool takes(Option option) const;
};

// Adds the options that go with others: --color with a report, and those of the config with a workspace.
struct Registration {
  explicit Registration(Command command);
};

std::span<const Command> registeredCommands();

// The names of those that take it.
std::vector<std::string> takersOf(Option option, std::span<const Command> commands);

}  // namespace saber::cli
