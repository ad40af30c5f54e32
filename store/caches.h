// Joins the workspace's own cache and the portable ones. An entry's CacheScope decides which of them may hold
// it. What one has and another lacks is copied when it is used.
#pragma once

#include "store/cache.h"
#include "store/folder_cache.h"

namespace saber::store {

class Caches {
public:
  Caches(std::filesystem::path localFile, const Sharing& sharing);

  std::optional<std::string> find(CacheKind kind, Hash key, CacheScope scope);
  void put(CacheKind kind, Hash key, std::string_view bytes, CacheScope scope);

  Cache& local() { return local_; }
  // Null if no portable cache may hold entries of that scope.
  const FolderCache* folderFor(CacheScope scope) const;

private:
  Cache local_;
  std::optional<FolderCache> shared_;
  std::optional<FolderCache> private_;
  // A shard does not fill the workspace's own cache, because the last step reads the portable ones.
  bool isShard_;
};

}  // namespace saber::store
