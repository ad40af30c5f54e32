#pragma once

#include <filesystem>
#include <span>

#include "core/function_ref.h"
#include "core/unit.h"

namespace saber::instrument {

// Absolute, with symbolic links resolved as far as the path exists.
std::filesystem::path resolved(const std::filesystem::path& path);

// These three compare the paths as they are written.
std::size_t sharedDepth(const std::filesystem::path& a, const std::filesystem::path& b);
bool isWithin(const std::filesystem::path& path, const std::filesystem::path& folder);
std::filesystem::path commonFolder(std::span<const std::filesystem::path> folders);

// Whether the file was written, made or renamed at that time or later, or is gone.
bool changedSince(const std::filesystem::path& file, std::filesystem::file_time_type time);

// Visits the regular files below `folder` in order of name, going into the folders that `enters` accepts.
// Skips links to folders. Gives the folders that cannot be read.
std::vector<FailedFile> walk(const std::filesystem::path& folder,
                             FunctionRef<bool(const std::filesystem::path&)> enters,
                             FunctionRef<void(const std::filesystem::path&)> visit);

// A path that CMake's cache in `folder` holds under `key`. Empty if it is no build folder of CMake's.
std::filesystem::path cmakeCachePath(const std::filesystem::path& folder, std::string_view key);

// The sources' folder if `folder` is a build folder of CMake's; otherwise empty.
std::filesystem::path cmakeSourceFolder(const std::filesystem::path& folder);

}  // namespace saber::instrument
