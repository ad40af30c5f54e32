#include "similarity/scope/glob.h"

#include <fnmatch.h>

#include <algorithm>
#include <span>

namespace saber::scope {
namespace {

namespace fs = std::filesystem;
using Parts = std::vector<std::string>;

// Braces multiply, so a few dozen pairs would never end.
constexpr std::size_t kMostAlternatives = 1024;

void expandBraces(const std::string& text, std::vector<std::string>& alternatives) {
  if (alternatives.size() >= kMostAlternatives) return;
  const std::size_t close = text.find('}');
  const std::size_t open = close == std::string::npos ? close : text.rfind('{', close);
  if (open == std::string::npos) return alternatives.push_back(text);
  for (std::size_t start = open + 1; start <= close;) {
    const std::size_t end = std::min(text.find(',', start), close);
    expandBraces(text.substr(0, open) + text.substr(start, end - start) + text.substr(close + 1),
                 alternatives);
    start = end + 1;
  }
}

Parts partsOf(const fs::path& path) {
  Parts parts;
  for (const fs::path& part : path.relative_path()) {
    const bool repeatsAnyDepth = part == "**" && !parts.empty() && parts.back() == "**";
    if (!part.empty() && part != "." && !repeatsAnyDepth) parts.push_back(part);
  }
  return parts;
}

bool matchesStart(std::span<const std::string> glob, std::span<const std::string> path) {
  if (glob.empty()) return true;
  if (path.empty()) return false;
  // No wildcard leads out of the folder that the glob starts at.
  if (path[0] == "..") return glob[0] == ".." && matchesStart(glob.subspan(1), path.subspan(1));
  if (glob[0] == "**") return matchesStart(glob.subspan(1), path) || matchesStart(glob, path.subspan(1));
  const bool fits = glob[0] == path[0] || fnmatch(glob[0].c_str(), path[0].c_str(), 0) == 0;
  return fits && matchesStart(glob.subspan(1), path.subspan(1));
}

}  // namespace

Glob::Glob(std::string text, fs::path base) : text_(std::move(text)), base_(std::move(base)) {
  expandBraces(text_, alternatives_);
}

bool Glob::matches(const fs::path& file, const fs::path& root) const {
  const Parts fromBase = partsOf(file.lexically_relative(base_));
  const Parts fromRoot = partsOf(file.lexically_relative(root));
  return std::ranges::any_of(alternatives_, [&](const std::string& alternative) {
    Parts glob = partsOf(alternative);
    if (matchesStart(glob, fromBase)) return true;
    if (alternative.starts_with('/') && matchesStart(glob, partsOf(file))) return true;
    const bool isAnchored = alternative.find('/') < alternative.size() - 1;
    if (isAnchored) return matchesStart(glob, fromRoot);
    // A header may lie beside the root, and is still known by its names.
    glob.insert(glob.begin(), "**");
    return matchesStart(glob, std::span(fromRoot).subspan(std::ranges::count(fromRoot, "..")));
  });
}

}  // namespace saber::scope
