// Knows which files in the workspace folder (saber's data folder) are saber's, sets their permissions, and
// removes the ones that can be computed again. The user may choose a folder that also holds other files,
// which are left alone.
#pragma once

#include <filesystem>

namespace saber::store {

inline constexpr const char* kDatabaseFile = "workspace.db";
inline constexpr const char* kCacheFile = "cache.db";

bool holdsWorkspace(const std::filesystem::path& folder);

// Removes all permissions of the group and of others from saber's files, and from the folder unless it holds
// other files too. Files that belong to another user are left as they are.
void restrictToOwner(const std::filesystem::path& folder);

// Removes the databases that can be computed again: the cache and the index of tests.
void removeDerivedDatabases(const std::filesystem::path& folder);

}  // namespace saber::store
