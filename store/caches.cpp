#include "store/caches.h"

namespace saber::store {
namespace {

// A private entry has a key of its own, so that no lookup for a shared one can find it and pass it on.
Hash scoped(Hash key, CacheScope scope) {
  return scope == CacheScope::Private ? hashText("private", key) : key;
}

}  // namespace

Caches::Caches(std::filesystem::path localFile, const Sharing& sharing)
    : local_(std::move(localFile), currentBuild()), isShard_(sharing.shard.has_value()) {
  const FailedWrite failedWrite = isShard_ ? FailedWrite::Throws : FailedWrite::IsIgnored;
  if (!sharing.cache.empty()) shared_.emplace(sharing.cache, sourceVersion(), failedWrite);
  if (!sharing.privateCache.empty()) private_.emplace(sharing.privateCache, sourceVersion(), failedWrite);
}

const FolderCache* Caches::folderFor(CacheScope scope) const {
  if (scope == CacheScope::Shared && shared_) return &*shared_;
  return scope == CacheScope::Private && private_ ? &*private_ : nullptr;
}

std::optional<std::string> Caches::find(CacheKind kind, Hash key, CacheScope scope) {
  const FolderCache* folder = folderFor(scope);
  const Hash own = scoped(key, scope);
  std::optional<std::string> found = local_.find(kind, own);
  // What was computed before any test was recorded still holds, if its key is the same.
  if (!found && own != key) found = local_.find(kind, key);
  if (folder == nullptr) return found;
  if (found) {
    if (!folder->contains(kind, own)) folder->put(kind, own, *found);
    return found;
  }
  found = folder->find(kind, own);
  if (found && !isShard_) local_.put(kind, own, *found);
  return found;
}

void Caches::put(CacheKind kind, Hash key, std::string_view bytes, CacheScope scope) {
  const FolderCache* folder = folderFor(scope);
  if (folder != nullptr) folder->put(kind, scoped(key, scope), bytes);
  if (folder == nullptr || !isShard_) local_.put(kind, scoped(key, scope), bytes);
}

}  // namespace saber::store
