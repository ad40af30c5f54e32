// Reduces a compiler command line to its "portable" flags: those needed to compile the same source again from
// any folder, with gcc or clang. saber stores them, to compile the tests that it writes later.
#pragma once

#include <filesystem>
#include <vector>

#include "instrument/index/flags/arguments.h"

namespace saber::instrument {

// Whether it is -I or one of its relatives.
bool namesIncludeFolder(const Argument& flag);

// Returns the language, the standard, macros, absolute include paths and the few other flags that change what
// code means. Each is one word, with its value joined.
Words portableFlags(const std::vector<Argument>& arguments, const std::filesystem::path& directory);

// The folders that these flags search for headers.
Words includeFolders(const Words& portable);

// The folders of -isystem, each followed by a newline, as the plugin and saber-ir take them.
std::string systemFolderList(const Words& portable);

}  // namespace saber::instrument
