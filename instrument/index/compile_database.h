// Reads a project's compile_commands.json, to learn which source files to index and with which flags.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "instrument/index/compilation.h"
#include "store/origin.h"

namespace saber::instrument {

// Returns `location` if it is a file, or else the compile_commands.json in it. Throws InputError if there is
// none.
std::filesystem::path compileDatabaseAt(const std::filesystem::path& location);

// Returns the C and C++ entries in order, with `moves` applied to their paths. Throws InputError if the file
// is malformed.
std::vector<Compilation> readCompileDatabase(const std::filesystem::path& file,
                                             std::span<const store::Move> moves = {});

}  // namespace saber::instrument
