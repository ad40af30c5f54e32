#include "store/folder_cache.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <gnu/libc-version.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <ctime>
#include <fstream>
#include <random>

#include "core/error.h"
#include "host/installation.h"
#include "store/checksum.h"

namespace saber::store {
namespace {

namespace fs = std::filesystem;

// An entry starts with its name, so that a file in the wrong place counts as damaged.
std::string nameOf(CacheKind kind, Hash key) {
  return toHex(mix(mix(0, static_cast<Hash>(kind)), key));
}

// Sets the file's modification time to now if it is more than a day old, so that users can delete the entries
// that are no longer used. Returns false unless it is a regular file.
bool noteUse(const fs::path& file) {
  constexpr std::time_t kDay = std::time_t{24} * 60 * 60;
  struct stat status{};
  if (::lstat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return false;
  if (std::time(nullptr) - status.st_mtime > kDay)
    ::utimensat(AT_FDCWD, file.c_str(), nullptr, AT_SYMLINK_NOFOLLOW);
  return true;
}

// Unlike host::writeFile, this does not write through a link, and the name of its draft is unique among
// machines.
std::error_code replaceFile(const fs::path& file, std::string_view bytes) {
  thread_local std::random_device random;
  const fs::path draft = fmt::format("{}.{:x}{:x}.partial", file.string(), random(), random());
  std::ofstream stream(draft, std::ios::binary);
  stream << bytes;
  stream.close();
  if (stream && ::rename(draft.c_str(), file.c_str()) == 0) return {};
  const std::error_code error(errno, std::generic_category());
  ::unlink(draft.c_str());
  return error;
}

}  // namespace

Hash sourceVersion() {
  return hashText(::gnu_get_libc_version(),
                  host::digest(host::readFile(host::installedPart("source-version"))));
}

void prepareCacheFolder(const fs::path& folder, std::string_view option, host::Access access) {
  std::error_code error;
  fs::create_directories((fs::absolute(folder) / "").parent_path().parent_path(), error);
  if (!error && ::mkdir(folder.c_str(), access == host::Access::OwnerOnly ? S_IRWXU : ACCESSPERMS) == 0)
    error = replaceFile(folder / ".gitignore", "*\n");
  else if (!error && errno != EEXIST)
    error.assign(errno, std::generic_category());
  if (!error && ::access((folder / "").c_str(), W_OK | X_OK) != 0)
    error.assign(errno, std::generic_category());
  if (!error) return;
  throw InputError(fmt::format("cannot write to the cache {}: {}; give another folder with {}",
                               folder.string(), error.message(), option));
}

fs::path FolderCache::fileOf(const std::string& name) const {
  return folder_ / name.substr(0, 2) / name.substr(2);
}

std::optional<std::string> FolderCache::find(CacheKind kind, Hash key) const {
  const std::string name = nameOf(kind, key);
  const fs::path file = fileOf(name);
  if (!noteUse(file)) return std::nullopt;
  try {
    const std::string stored = host::readFile(file);
    const auto entry = verified(stored);
    if (entry && entry->starts_with(name)) return std::string(entry->substr(name.size()));
  } catch (const InputError&) {
    // It cannot be read, or has just been deleted.
  }
  return std::nullopt;
}

bool FolderCache::contains(CacheKind kind, Hash key) const {
  return noteUse(fileOf(nameOf(kind, key)));
}

void FolderCache::put(CacheKind kind, Hash key, std::string_view bytes) const {
  const std::string name = nameOf(kind, key);
  const fs::path file = fileOf(name);
  // A cache that has been deleted is not made again, since it would get other permissions.
  for (const fs::path& folder : {folder_, file.parent_path()}) ::mkdir(folder.c_str(), ACCESSPERMS);
  const std::error_code error = replaceFile(file, withChecksum(name + std::string(bytes)));
  if (!error || failedWrite_ == FailedWrite::IsIgnored) return;
  throw InputError(fmt::format("cannot write to the cache {}: {}; check its permissions and its free space",
                               folder_.string(), error.message()));
}

}  // namespace saber::store
