// Compares paths as they are written, without looking at the file system. So the paths should be absolute and
// normalised.
#pragma once

#include <filesystem>
#include <span>

namespace saber::host {

// Whether `path` is `folder` or lies below it.
bool isWithin(const std::filesystem::path& path, const std::filesystem::path& folder);

// The deepest folder that holds all of `folders`, or the working directory if there are none.
std::filesystem::path commonFolder(std::span<const std::filesystem::path> folders);

}  // namespace saber::host
