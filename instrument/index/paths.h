// File system helpers for indexing: resolving and comparing paths, walking a folder tree, checking for
// changes, and reading paths from a CMakeCache.txt.
#pragma once

#include <sys/stat.h>

#include <chrono>
#include <filesystem>

#include "core/function_ref.h"
#include "core/unit.h"

namespace saber::instrument {

// Returns the absolute path, with symbolic links resolved as far as the path exists.
std::filesystem::path resolved(const std::filesystem::path& path);

// How many leading parts the two paths share, as they are written.
std::size_t sharedDepth(const std::filesystem::path& a, const std::filesystem::path& b);

// When the file was last written, made or renamed, counted from the Unix epoch.
std::chrono::nanoseconds changeTimeOf(const struct stat& status);

// Whether the file was written, made or renamed at that time or later, or is gone.
bool changedSince(const std::filesystem::path& file, std::filesystem::file_time_type time);

// Visits the regular files below `folder` in order of name, going into the folders that `enters` accepts.
// Skips links to folders. Returns the folders that cannot be read.
std::vector<FailedFile> walk(const std::filesystem::path& folder,
                             FunctionRef<bool(const std::filesystem::path&)> enters,
                             FunctionRef<void(const std::filesystem::path&)> visit);

// Returns the path that the CMakeCache.txt in `folder` holds under `key`, or an empty path.
std::filesystem::path cmakeCachePath(const std::filesystem::path& folder, std::string_view key);

// Returns the source folder of a CMake build folder, or an empty path if `folder` is not one.
std::filesystem::path cmakeSourceFolder(const std::filesystem::path& folder);

}  // namespace saber::instrument
