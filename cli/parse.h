// Parses saber's command line into the command to run and its arguments, or into the text for --help or
// --version.
#pragma once

#include <span>
#include <string>
#include <variant>

#include "cli/command.h"

namespace saber::cli {

struct Invocation {
  const Command* command;
  Arguments arguments;
};

// The answer to --help or --version.
struct Reply {
  std::string text;
};

// `words` is the command line without the program's name. Throws InputError.
std::variant<Invocation, Reply> parse(std::span<const std::string> words, std::span<const Command> commands);

}  // namespace saber::cli
