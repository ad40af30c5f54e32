// Generates saber's man page from the tables of commands and options.
#pragma once

#include <span>
#include <string>

#include "cli/command.h"

namespace saber::cli {

// Returns saber(1) as roff source that uses the `man` macros.
std::string manualPage(std::span<const Command> commands);

}  // namespace saber::cli
