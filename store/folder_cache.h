// A cache that checkouts and machines can share: a folder with one file for each entry. An entry is written
// under a random name and then renamed, so writers need no locks, and readers never see half of one. Two such
// folders can be merged by copying.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "host/files.h"
#include "store/workspace.h"

namespace saber::store {

// Identifies saber's sources, and the libraries whose versions can change a result. Unlike `currentBuild`, it
// is the same wherever and whenever saber was built.
Hash sourceVersion();

// Creates the folder if it is missing. Throws InputError, which names `option`, unless it can be written.
void prepareCacheFolder(const std::filesystem::path& folder, std::string_view option, host::Access access);

enum class FailedWrite : std::uint8_t { IsIgnored, Throws };

// Safe to use from several threads. The folder must exist. Entries of other versions are neither read nor
// deleted.
class FolderCache {
public:
  FolderCache(const std::filesystem::path& folder, Hash version, FailedWrite failedWrite)
      : folder_(folder / toHex(version)), failedWrite_(failedWrite) {}

  // A damaged entry counts as missing.
  std::optional<std::string> find(CacheKind kind, Hash key) const;
  // Does not read the entry, so it is also true for a damaged one.
  bool contains(CacheKind kind, Hash key) const;
  void put(CacheKind kind, Hash key, std::string_view bytes) const;

private:
  std::filesystem::path fileOf(const std::string& name) const;

  std::filesystem::path folder_;
  FailedWrite failedWrite_;
};

}  // namespace saber::store
