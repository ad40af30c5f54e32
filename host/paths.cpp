#include "host/paths.h"

#include <algorithm>

namespace saber::host {

namespace fs = std::filesystem;

bool isWithin(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

fs::path commonFolder(std::span<const fs::path> folders) {
  fs::path common = folders.empty() ? fs::current_path() : folders.front();
  for (const fs::path& folder : folders) {
    while (common.has_relative_path() && !isWithin(folder, common)) common = common.parent_path();
  }
  return common;
}

}  // namespace saber::host
