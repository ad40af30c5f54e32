#include "instrument/index/paths.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <vector>

#include "host/files.h"

namespace saber::instrument {

namespace fs = std::filesystem;

fs::path resolved(const fs::path& path) {
  std::error_code error;
  fs::path result = fs::weakly_canonical(fs::absolute(path), error);
  if (error) result = fs::absolute(path).lexically_normal();
  return result.has_filename() ? result : result.parent_path();
}

std::size_t sharedDepth(const fs::path& a, const fs::path& b) {
  return std::distance(a.begin(), std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first);
}

std::chrono::nanoseconds changeTimeOf(const struct stat& status) {
  // Use ctime and not mtime, which archives and caches set to the past or the future.
  return std::chrono::seconds(status.st_ctim.tv_sec) + std::chrono::nanoseconds(status.st_ctim.tv_nsec);
}

bool changedSince(const fs::path& file, fs::file_time_type time) {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0) return true;
  return changeTimeOf(status) >= std::chrono::file_clock::to_sys(time).time_since_epoch();
}

std::vector<FailedFile> walk(const fs::path& folder, FunctionRef<bool(const fs::path&)> enters,
                             FunctionRef<void(const fs::path&)> visit) {
  std::vector<fs::directory_entry> entries;
  std::error_code error;
  for (fs::directory_iterator next(folder, error), end; !error && next != end; next.increment(error)) {
    entries.push_back(*next);
  }
  // The names in a folder may be readable while the files behind them are not.
  if (!error && ::access(folder.c_str(), X_OK) != 0) error.assign(errno, std::generic_category());
  if (error) return {{folder, "the folder cannot be read: " + error.message()}};

  std::vector<FailedFile> unreadable;
  std::sort(entries.begin(), entries.end());
  for (const fs::directory_entry& entry : entries) {
    if (entry.is_regular_file(error)) {
      visit(entry.path());
    } else if (entry.is_directory(error) && !entry.is_symlink(error) && enters(entry.path())) {
      std::ranges::move(walk(entry.path(), enters, visit), std::back_inserter(unreadable));
    }
  }
  return unreadable;
}

fs::path cmakeCachePath(const fs::path& folder, std::string_view key) {
  std::error_code ignored;
  if (!fs::is_regular_file(folder / "CMakeCache.txt", ignored)) return {};
  const std::string cache = host::readFile(folder / "CMakeCache.txt");
  const std::string lineStart = "\n" + std::string(key) + ":INTERNAL=";
  const std::size_t line = cache.find(lineStart);
  if (line == std::string::npos) return {};
  const std::size_t start = line + lineStart.size();
  return resolved(cache.substr(start, cache.find_first_of("\r\n", start) - start));
}

fs::path cmakeSourceFolder(const fs::path& folder) {
  return cmakeCachePath(folder, "CMAKE_HOME_DIRECTORY");
}

}  // namespace saber::instrument
