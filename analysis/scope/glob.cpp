#include "analysis/scope/glob.h"

#include <fnmatch.h>

#include <algorithm>
#include <optional>
#include <span>

#include "core/error.h"
#include "core/text.h"

namespace saber::scope {
namespace {

namespace fs = std::filesystem;
using Parts = std::vector<std::string>;

// Each pair of braces multiplies the alternatives, so a few dozen pairs would never finish.
constexpr std::size_t kMostAlternatives = 1024;

void expandBraces(const std::string& text, std::vector<std::string>& alternatives) {
  if (alternatives.size() == kMostAlternatives)
    throw InputError("a glob whose braces make at most " + withCommas(kMostAlternatives) + " alternatives");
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
  // No wildcard leads out of the folder that the glob starts at.
  for (; !glob.empty() && !path.empty() && path[0] == ".."; glob = glob.subspan(1), path = path.subspan(1)) {
    if (glob[0] != "..") return false;
  }
  // On a mismatch only the last `**` takes more of the path. Retrying the earlier ones would take exponential
  // time.
  std::optional<std::pair<std::size_t, std::size_t>> retry;
  for (std::size_t part = 0, at = 0; part < glob.size();) {
    if (at == path.size()) return false;
    if (glob[part] == "**") {
      retry = {++part, at};
    } else if (glob[part] == path[at] || fnmatch(glob[part].c_str(), path[at].c_str(), 0) == 0) {
      ++part;
      ++at;
    } else if (retry) {
      part = retry->first;
      at = ++retry->second;
    } else {
      return false;
    }
  }
  return true;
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
    // A header may lie outside the root, and is still matched by the names in its path.
    glob.insert(glob.begin(), "**");
    return matchesStart(glob, std::span(fromRoot).subspan(std::ranges::count(fromRoot, "..")));
  });
}

}  // namespace saber::scope
