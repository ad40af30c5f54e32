// Finds the other programs and libraries of saber's installation. Their paths are derived from the running
// executable and are never compiled in, so the installation can be moved.
#pragma once

#include <filesystem>
#include <string_view>

namespace saber::host {

// The folder that holds `bin/` and `lib/saber/`.
std::filesystem::path installationPrefix();
// Returns the path of a file in `bin/`, such as "saber-cc". Throws InputError if it is missing.
std::filesystem::path installedProgram(std::string_view name);

// Returns the path of a file in `lib/saber/`, such as "saber-worker". Throws InputError if it is missing.
std::filesystem::path installedPart(std::string_view name);

}  // namespace saber::host
