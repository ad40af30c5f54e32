#pragma once

#include <filesystem>
#include <vector>

#include "instrument/index/flags/arguments.h"

namespace saber::instrument {

// What it takes to compile the same source again, from any folder and with gcc or clang: the language, the
// standard, macros, include paths and the few flags that change what code means. Each is one word, with its
// value joined.
Words portableFlags(const std::vector<Argument>& arguments, const std::filesystem::path& directory);

}  // namespace saber::instrument
