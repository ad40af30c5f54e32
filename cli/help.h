// Formats the text of `saber --help` and `saber COMMAND --help` from the tables of commands and options.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.h"

namespace saber::cli {

std::string_view version();

// Both wrap their text to the width of the terminal on stdout.
std::string overview(std::span<const Command> commands);
std::string helpFor(const Command& command);

// Returns a line such as "saber compare [OPTIONS] A B".
std::string usageOf(const Command& command);
std::string meaningOf(const OptionSpec& spec);

// Joins the lines of a command's details. An indented line stays on its own.
std::vector<std::string> paragraphsOf(std::string_view details);

}  // namespace saber::cli
