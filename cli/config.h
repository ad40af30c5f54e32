// `.saber.yaml`: the options of the command line, kept with a project.
#pragma once

#include <filesystem>
#include <span>

#include "cli/parse.h"

namespace saber::cli {

// The config of `folder`, or the nearest above it in the same Git checkout; empty if there is none.
std::filesystem::path findConfig(const std::filesystem::path& folder);

// Fills in what the command line leaves open. The whole file is checked, whichever command runs. Throws
// InputError with the line.
void applyConfig(const std::filesystem::path& file, std::span<const Command> commands,
                 Invocation& invocation);

}  // namespace saber::cli
