#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "instrument/index/compilation.h"
#include "store/origin.h"

namespace saber::instrument {

// `location` itself, or the compile_commands.json in it. Throws InputError if there is none.
std::filesystem::path compileDatabaseAt(const std::filesystem::path& location);

// Its C and C++ entries, in order. Throws InputError if it is malformed.
std::vector<Compilation> readCompileDatabase(const std::filesystem::path& file,
                                             std::span<const store::Move> moves = {});

}  // namespace saber::instrument
