// Finds and applies a project's config file, `.saber.yaml`, which gives default values for command-line
// options.
#pragma once

#include <filesystem>
#include <span>

#include "cli/parse.h"

namespace saber::cli {

// Returns the config file in `folder`, or the nearest one above it in the same Git checkout, or an empty
// path.
std::filesystem::path findConfig(const std::filesystem::path& folder);

// Sets the options that the command line did not give. The whole file is validated, whichever command runs.
// Throws InputError with the line number.
void applyConfig(const std::filesystem::path& file, std::span<const Command> commands,
                 Invocation& invocation);

}  // namespace saber::cli
