// The file systems that this process sees.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace saber::host {

struct Mount {
  std::filesystem::path point;
  std::filesystem::path root;  // the folder of the file system that appears at `point`
  std::string type;
};

// Empty if /proc is not mounted.
std::vector<Mount> mounts();

// Whether `path` is `folder` or lies below it. Both must be absolute and normal.
bool isWithin(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace saber::host
