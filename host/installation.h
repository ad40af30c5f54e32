// Where saber's other parts are: found from the running executable, never from a path that was compiled in.
#pragma once

#include <filesystem>
#include <string_view>

namespace saber::host {

// A file of `bin/`, such as "saber-cc". Throws InputError if it is missing.
std::filesystem::path installedProgram(std::string_view name);

// A file of `lib/saber/`, such as "saber-worker". Throws InputError if it is missing.
std::filesystem::path installedPart(std::string_view name);

}  // namespace saber::host
