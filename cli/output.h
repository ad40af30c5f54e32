// Results go to stdout or a file; everything else goes to stderr.
#pragma once

#include <filesystem>
#include <string_view>

#include "cli/arguments.h"

namespace saber::cli {

// To stdout if `file` is empty. A file is replaced whole or not at all. Throws InputError if the disk is full
// or the pipe is closed.
void writeOutput(const std::filesystem::path& file, std::string_view bytes);

// Throws InputError if `file` is plainly no place for a result, so that long work is not done in vain.
void checkOutput(const std::filesystem::path& file);

// For both streams, from now on.
void setColour(Colour colour);

// Whether a result that goes there may be coloured.
bool takesColour(const std::filesystem::path& file);

// Makes a closed pipe or a limit on file size an error of the write, instead of the end of the process.
void surviveFailedWrites();

// A line on stderr, with control characters made harmless. A label such as "saber: error:" is coloured.
void note(std::string_view message);
void warn(std::string_view message);

}  // namespace saber::cli
