#pragma once

#include <span>
#include <string>

#include "cli/command.h"

namespace saber::cli {

// saber(1), in the macros of `man`.
std::string manualPage(std::span<const Command> commands);

}  // namespace saber::cli
