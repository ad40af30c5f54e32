// Lists the file systems that are mounted for this process, from /proc/self/mountinfo, and tests whether one
// path lies inside another.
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

// Whether `path` is `folder` or lies below it. It compares the paths as they are written, so both should be
// absolute and normalised.
bool isWithin(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace saber::host
