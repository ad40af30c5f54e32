// The files in a workspace's folder. The folder may be one of the user's, with other files in it.
#pragma once

#include <filesystem>

namespace saber::store {

inline constexpr const char* kDatabaseFile = "workspace.db";
inline constexpr const char* kCacheFile = "cache.db";

bool holdsWorkspace(const std::filesystem::path& folder);

// Takes all access from the group and from others: to saber's files, and to the folder unless it has files
// that are not saber's. What belongs to another user is left as it is.
void restrictToOwner(const std::filesystem::path& folder);

// Removes the databases of what can be computed again: the cache and the index of tests.
void removeDerivedDatabases(const std::filesystem::path& folder);

}  // namespace saber::store
