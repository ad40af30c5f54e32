#include "instrument/index/include_finder.h"

#include <algorithm>
#include <deque>

#include "core/error.h"
#include "host/limits.h"
#include "instrument/index/paths.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

// Enough to get from project/src/part/detail/ to project/include/.
constexpr int kMostLevelsUp = 4;

// A folder with one of these would break the system's own headers if it came before them.
constexpr std::string_view kSystemNames[] = {
    "assert.h",   "ctype.h",   "endian.h", "errno.h",  "fcntl.h",     "features.h",  "float.h",
    "inttypes.h", "limits.h",  "locale.h", "math.h",   "pthread.h",   "sched.h",     "signal.h",
    "stdarg.h",   "stdbool.h", "stddef.h", "stdint.h", "stdio.h",     "stdlib.h",    "string.h",
    "strings.h",  "time.h",    "unistd.h", "wchar.h",  "sys/types.h", "sys/cdefs.h", "sys/time.h"};

bool isFile(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

bool isSystemName(std::string_view name) {
  return std::ranges::count(kSystemNames, name) > 0;
}

// Searches the parent folders for a header outside the indexed folder, for example when that is project/src.
std::optional<fs::path> folderAbove(const Inclusion& inclusion, fs::path folder) {
  for (int level = 0; level <= kMostLevelsUp && folder.has_relative_path() && folder != "/usr"; ++level) {
    for (const fs::path& candidate : {folder, folder / "include", folder / "inc", folder / "src"}) {
      // A program named `array` or `list` is not that header.
      if (fs::path(inclusion.name).has_extension() && isFile(candidate / inclusion.name)) return candidate;
    }
    folder = folder.parent_path();
  }
  return std::nullopt;
}

}  // namespace

void IncludeFinder::offer(const fs::path& file) {
  if (file.has_extension()) byName_.emplace(file.filename(), file);
}

IncludeFinder::Found IncludeFinder::find(const fs::path& source) {
  Found found;
  std::set<std::pair<std::string_view, fs::path>> given;
  std::set<std::string> followed;
  for (std::deque<fs::path> waiting{source}; !waiting.empty(); waiting.pop_front()) {
    const fs::path here = waiting.front().parent_path();
    for (const Inclusion& inclusion : scan(waiting.front()).inclusions) {
      const bool isBeside = inclusion.isQuoted && isFile(here / inclusion.name);
      const auto folder = isBeside ? here : folderFor(inclusion, here);
      if (!folder) {
        found.unfound.insert(inclusion.name);
        continue;
      }
      if (!isBeside) {
        const char* flag = flagFor(*folder, inclusion);
        if (given.emplace(flag, *folder).second) append(found.flags, {flag, *folder});
      }
      const fs::path header = (*folder / inclusion.name).lexically_normal();
      if (found.headers.insert(header).second && followed.insert(placeOf(header)).second)
        waiting.push_back(header);
    }
  }
  return found;
}

const SourceScan& IncludeFinder::scan(const fs::path& file) {
  const auto [entry, isNew] = scans_.try_emplace(file);
  try {
    if (isNew) entry->second = scanSource(host::readFile(file, host::kSourceLimit));
  } catch (const InputError&) {
    // Clang will say so if it needs the file.
  }
  return entry->second;
}

std::optional<fs::path> IncludeFinder::folderFor(const Inclusion& inclusion, const fs::path& from) const {
  if (!inclusion.isQuoted && isSystemName(inclusion.name)) return std::nullopt;
  const std::string suffix = "/" + inclusion.name;
  const auto nearness = [&](const fs::path& folder) {
    return std::pair(sharedDepth(folder, from), -std::distance(folder.begin(), folder.end()));
  };
  std::optional<fs::path> best;
  for (auto [next, end] = byName_.equal_range(fs::path(inclusion.name).filename()); next != end; ++next) {
    const std::string& file = next->second.native();
    if (!file.ends_with(suffix)) continue;
    fs::path folder = file.substr(0, file.size() - suffix.size());
    if (!best || nearness(folder) > nearness(*best)) best = std::move(folder);
  }
  return best ? best : folderAbove(inclusion, from);
}

// Returns the header's path with the links in its folder resolved. Through a link such as `include/lib -> .`,
// one header has endlessly many paths.
std::string IncludeFinder::placeOf(const fs::path& header) {
  const auto [folder, isNew] = realFolders_.try_emplace(header.parent_path());
  if (isNew) folder->second = resolved(header.parent_path());
  return folder->second / header.filename();
}

const char* IncludeFinder::flagFor(const fs::path& folder, const Inclusion& inclusion) {
  if (inclusion.isQuoted) return "-iquote";
  const auto [hides, isNew] = hidesSystemHeaders_.try_emplace(folder);
  if (isNew) {
    hides->second =
        std::ranges::any_of(kSystemNames, [&](std::string_view name) { return isFile(folder / name); });
  }
  return hides->second ? "-idirafter" : "-I";
}

}  // namespace saber::instrument
