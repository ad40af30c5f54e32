// Scripts that complete saber's commands, options and their values.
#pragma once

#include <span>
#include <string>

#include "cli/command.h"

namespace saber::cli {

std::string bashCompletion(std::span<const Command> commands);
std::string zshCompletion(std::span<const Command> commands);
std::string fishCompletion(std::span<const Command> commands);

}  // namespace saber::cli
