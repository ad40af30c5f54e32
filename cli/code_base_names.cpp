#include "cli/code_base_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace saber::cli {
namespace {

namespace fs = std::filesystem;

std::string lastParts(fs::path path, std::size_t count) {
  std::string name;
  for (; count > 0 && path.has_filename(); --count, path = path.parent_path()) {
    name = path.filename().string() + (name.empty() ? "" : "-") + name;
  }
  // A colon ends the code base's name in CODEBASE:function.
  std::ranges::replace(name, ':', '-');
  return name.empty() ? "root" : name;
}

std::string nameAmong(const fs::path& path, std::span<const fs::path> all) {
  for (std::size_t count = 1; std::cmp_less_equal(count, std::distance(path.begin(), path.end())); ++count) {
    const std::string name = lastParts(path, count);
    if (std::ranges::count(all, name, [&](const fs::path& other) { return lastParts(other, count); }) == 1)
      return name;
  }
  return lastParts(path, 1);
}

}  // namespace

std::vector<NamedPath> nameCodeBases(std::span<const std::string> paths) {
  std::vector<NamedPath> named;
  std::vector<fs::path> resolved;
  for (const std::string& path : paths) {
    fs::path real = fs::weakly_canonical(fs::absolute(path));
    if (!real.has_filename()) real = real.parent_path();
    if (std::ranges::count(resolved, real) > 0) continue;
    resolved.push_back(std::move(real));
    named.push_back({.path = path});
  }
  for (std::size_t index = 0; index < named.size(); ++index) {
    const std::string wanted = nameAmong(resolved[index], resolved);
    std::string name = wanted;
    for (int number = 2; std::ranges::count(named, name, &NamedPath::name) > 0; ++number) {
      name = fmt::format("{}-{}", wanted, number);
    }
    named[index].name = name;
  }
  return named;
}

}  // namespace saber::cli
