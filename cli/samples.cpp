#include "cli/samples.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/error.h"
#include "core/text.h"
#include "host/limits.h"

namespace saber::cli {
namespace {

namespace fs = std::filesystem;

// A call has too little fuel to read a larger sample, and every worker holds all the samples.
constexpr std::uintmax_t kLargestSampleKibibytes = 64;
constexpr std::size_t kMostSamples = 64;
// For a file that is longer than its size says, as those in /proc are.
constexpr host::SizeLimit kReadLimit{1, "a sample", "name an ordinary file"};

bool hasWildcard(const fs::path& part) {
  return part.native().find_first_of("*?[{") != std::string::npos;
}

// The files below `folder` that `glob` matches, without hidden files and folders.
std::vector<fs::path> filesBelow(const fs::path& folder, const fs::path& glob) {
  const scope::Glob anchored(fs::path(".") / glob, folder);
  const bool hasAnyDepth = glob.native().find("**") != std::string::npos;
  const auto deepest = std::ranges::count(glob.native(), '/');
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied), end;
       entry != end; ++entry) {
    const bool isHidden = entry->path().filename().native().starts_with('.');
    const bool matches = !isHidden && anchored.matches(entry->path(), folder);
    std::error_code ignored;
    if (matches && entry->is_regular_file(ignored)) files.push_back(entry->path());
    if (isHidden || (!matches && !hasAnyDepth && entry.depth() >= deepest)) entry.disable_recursion_pending();
  }
  return files;
}

std::vector<fs::path> filesOf(const scope::Glob& pattern) {
  const fs::path whole = pattern.base() / pattern.text();
  std::error_code ignored;
  if (fs::is_regular_file(whole, ignored)) return {whole};

  // The search starts in the deepest folder that the pattern names without a wildcard.
  fs::path folder = pattern.base();
  fs::path glob;
  for (const fs::path& part : fs::path(pattern.text()))
    (glob.empty() && !hasWildcard(part) ? folder : glob) /= part;
  std::vector<fs::path> files;
  if (fs::is_directory(folder, ignored)) files = filesBelow(fs::canonical(folder), glob.empty() ? "*" : glob);
  if (files.empty()) {
    throw InputError(fmt::format("samples: no file matches '{}' in {}; check the path", pattern.text(),
                                 pattern.base().string()));
  }
  return files;
}

}  // namespace

Samples readSamples(std::span<const scope::Glob> patterns) {
  std::set<std::pair<std::uintmax_t, fs::path>> bySize;
  for (const scope::Glob& pattern : patterns) {
    for (const fs::path& file : filesOf(pattern)) bySize.emplace(fs::file_size(file), fs::canonical(file));
  }

  Samples samples;
  std::vector<fs::path> usable;
  std::vector<fs::path> tooLarge;
  for (const auto& [size, file] : bySize)
    (size > kLargestSampleKibibytes * 1024 ? tooLarge : usable).push_back(file);
  if (!tooLarge.empty()) {
    samples.warnings.push_back(fmt::format("samples: left out {} larger than {} KiB, such as {}",
                                           counted(tooLarge.size(), "file"), kLargestSampleKibibytes,
                                           fs::proximate(tooLarge.front()).string()));
  }
  if (usable.size() > kMostSamples) {
    samples.warnings.push_back(fmt::format("samples: using only the {} smallest of {} files", kMostSamples,
                                           withCommas(usable.size())));
    usable.resize(kMostSamples);
  }
  for (const fs::path& file : usable) samples.contents.push_back(host::readFile(file, kReadLimit));
  return samples;
}

void checkSamples(std::span<const scope::Glob> patterns) {
  for (const scope::Glob& pattern : patterns) filesOf(pattern);
}

}  // namespace saber::cli
