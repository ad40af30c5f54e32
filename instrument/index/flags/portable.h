#pragma once

#include <filesystem>
#include <vector>

#include "instrument/index/flags/arguments.h"

namespace saber::instrument {

// What it takes to compile the same source again, from any folder and with gcc or clang: the language, the
// standard, macros, include paths and the few flags that change what code means. Each is one word, with its
// value joined.
Words portableFlags(const std::vector<Argument>& arguments, const std::filesystem::path& directory);

// The folders that these flags search for headers.
Words includeFolders(const Words& portable);

// The folders of -isystem, each followed by a newline, as the plugin and saber-ir take them.
std::string systemFolderList(const Words& portable);

}  // namespace saber::instrument
