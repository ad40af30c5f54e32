#include "store/workspace_files.h"

#include <algorithm>
#include <string>
#include <string_view>

namespace saber::store {
namespace {

namespace fs = std::filesystem;

// SQLite's journals and the draft of a new database count as that database.
std::string_view databaseOf(std::string_view name) {
  for (const std::string_view suffix : {"-journal", "-wal", "-shm", ".new"}) {
    if (name.ends_with(suffix)) name.remove_suffix(suffix.size());
  }
  return name;
}

bool isNumbered(std::string_view name, std::string_view prefix, std::string_view digits,
                std::string_view suffix) {
  if (!name.starts_with(prefix)) return false;
  name.remove_prefix(prefix.size());
  const std::size_t length = std::min(name.find_first_not_of(digits), name.size());
  return length > 0 && name.substr(length) == suffix;
}

bool isDerivedDatabase(const std::string& name) {
  return databaseOf(name) == kCacheFile || isNumbered(databaseOf(name), "tests-", "0123456789", ".db");
}

bool isOwnFile(const std::string& name) {
  return databaseOf(name) == kDatabaseFile || isDerivedDatabase(name) || name == "stand-ins" ||
         isNumbered(name, "building-", "0123456789abcdef", "");
}

void removeOthersAccess(const fs::path& path) {
  constexpr fs::perms kOthers = fs::perms::group_all | fs::perms::others_all;
  std::error_code ignored;
  if ((fs::status(path, ignored).permissions() & kOthers) != fs::perms::none)
    fs::permissions(path, kOthers, fs::perm_options::remove, ignored);
}

}  // namespace

bool holdsWorkspace(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(folder / kDatabaseFile, ignored);
}

void restrictToOwner(const fs::path& folder) {
  std::error_code ignored;
  bool isShared = false;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename();
    if (!isOwnFile(name)) {
      isShared |= name != ".gitignore";
      continue;
    }
    removeOthersAccess(entry);
    for (const fs::directory_entry& inner : fs::recursive_directory_iterator(entry, ignored))
      removeOthersAccess(inner);
  }
  if (isShared) return;
  removeOthersAccess(folder / ".gitignore");
  removeOthersAccess(folder);
}

void removeDerivedDatabases(const fs::path& folder) {
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (isDerivedDatabase(entry.path().filename())) fs::remove(entry);
  }
}

}  // namespace saber::store
