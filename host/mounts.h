// Lists the file systems that are mounted for this process, from /proc/self/mountinfo.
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

}  // namespace saber::host
