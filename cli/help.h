#pragma once

#include <span>
#include <string>

#include "cli/command.h"

namespace saber::cli {

std::string versionText();
std::string overview(std::span<const Command> commands);
std::string helpFor(const Command& command);

// "saber compare [OPTIONS] A B".
std::string usageOf(const Command& command);

}  // namespace saber::cli
