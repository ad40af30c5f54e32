// Chooses a short, unique name for each path on the command line. Each path is indexed as one code base
// (project), and the name identifies it in reports and in `CODEBASE:function` arguments.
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

// Names each path after its last component. Paths that would share a name use more components: `a/src` and
// `b/src` become `a-src` and `b-src`. A path that is given twice, in any spelling, counts once.
std::vector<NamedPath> nameCodeBases(std::span<const std::string> paths);

}  // namespace saber::cli
