#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace saber::cli {

struct NamedPath {
  std::string name;
  std::filesystem::path path;
};

// Names each path after its last part. Those that would share a name take more parts: `a/src` and `b/src`
// become `a-src` and `b-src`. A path that is given twice, by any spelling, counts once.
std::vector<NamedPath> nameCodeBases(std::span<const std::string> paths);

}  // namespace saber::cli
