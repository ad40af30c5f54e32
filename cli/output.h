// Writes a command's output. Results go to stdout or to a file, and notes, warnings and errors go to stderr.
#pragma once

#include <filesystem>
#include <string_view>

#include "cli/arguments.h"

namespace saber::cli {

// Writes to stdout if `file` is empty. A file is replaced atomically. Throws InputError if the disk is full
// or the pipe is closed.
void writeOutput(const std::filesystem::path& file, std::string_view bytes);

// Throws InputError if `file` clearly cannot be written. Call it early, so that long work is not wasted.
void checkOutput(const std::filesystem::path& file);
// The same for a folder that is to get new files.
void checkOutputFolder(const std::filesystem::path& folder);

// Sets the colour mode for all later output on stdout and stderr.
void setColour(Colour colour);

// Whether a result that is written to `file` (stdout if empty) may be coloured.
bool takesColour(const std::filesystem::path& file);

// Makes a write fail with an error, instead of killing the process, when a pipe is closed or a file size
// limit is hit.
void surviveFailedWrites();

// Prints a line on stderr, with control characters made harmless. A label such as "saber: error:" is
// coloured.
void note(std::string_view message);
void warn(std::string_view message);

}  // namespace saber::cli
