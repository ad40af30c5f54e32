// Generates the tab-completion scripts for bash, zsh and fish from saber's tables of commands and options.
#pragma once

#include <span>
#include <string>

#include "cli/command.h"

namespace saber::cli {

std::string bashCompletion(std::span<const Command> commands);
std::string zshCompletion(std::span<const Command> commands);
std::string fishCompletion(std::span<const Command> commands);

}  // namespace saber::cli
