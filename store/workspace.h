// The workspace: saber's data folder, `.saber` by default. It holds the code bases (indexed projects), the
// LLVM bitcode of their source files, the recorded tests, the last result and the cache. The methods are safe
// to call from several threads and processes, and each change is atomic.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/unit.h"
#include "store/sharing.h"

namespace saber::store {

class Database;
class FolderCache;

// With ReadOnly the workspace must exist, and need not be writable.
enum class Opening : std::uint8_t { MustExist, CreateIfMissing, ReadOnly };

// The kinds of cached result. The numeric values are stored, so add new ones at the end.
enum class CacheKind : std::uint8_t {
  Object,
  Study,
  Comparison,
  Description,
  Compilation,
  Harvest,
  Solution,
  BitcodeDigest,
  Bitcode,
  FilesRead,
  Result
};

// Which caches may hold a result.
enum class CacheScope : std::uint8_t {
  Local,    // it holds paths of this machine, so it stays in the workspace
  Private,  // it may be derived from recorded tests, so it goes only to Sharing::privateCache
  Shared,   // it also goes to Sharing::cache
};

class Workspace {
public:
  // Throws InputError, and changes nothing, if the workspace is missing, damaged or of a newer format.
  Workspace(const std::filesystem::path& folder, Opening opening, Sharing sharing = {});
  ~Workspace();

  const std::filesystem::path& folder() const;
  const Sharing& sharing() const;

  // Makes a new workspace with the same contents and cache. Other processes may go on writing meanwhile.
  void copyTo(const std::filesystem::path& newFolder) const;

  // Returns the version of the workspace's storage format. Older versions than the current one can be read.
  int format() const;
  void setCurrentFormat();

  // Gives the other files of store/ access for their own tables. A row with a column that `REFERENCES
  // code_bases (name) ON DELETE CASCADE` survives `put`, and is deleted by `remove`.
  Database& database() const;

  // The lists are sorted by name.
  std::vector<std::string> codeBaseNames() const;
  std::vector<CodeBase> codeBases() const;
  std::optional<CodeBase> codeBase(std::string_view name) const;
  // Replaces the code base of that name. The bitcode of its units must have been put first.
  void put(const CodeBase& codeBase);
  bool remove(std::string_view codeBaseName);

  // The output files that `saber build` has seen a code base's builds write. The code base need not be stored
  // yet.
  std::vector<std::string> buildOutputs(std::string_view codeBaseName) const;
  void putBuildOutputs(std::string_view codeBaseName, const std::vector<std::string>& files);

  void putBitcode(Hash digest, std::string_view bytes);
  std::string bitcode(Hash digest) const;
  // Also returns false if the bitcode is damaged.
  bool hasBitcode(Hash digest) const;
  // A hash of the bitcode alone. Unlike the digest of its unit, it is the same in every checkout.
  Hash bitcodeDigest(Hash digest) const;

  // An entry that is damaged, or that another build of saber wrote, counts as missing.
  std::optional<std::string> cached(CacheKind kind, Hash key, CacheScope scope = CacheScope::Local) const;
  void cache(CacheKind kind, Hash key, std::string_view bytes, CacheScope scope = CacheScope::Local);
  // For entries that the workspace's own cache does not need. Null if no cache is shared.
  const FolderCache* sharedCache() const;

  // Stores the last result of `detect`. The caller encodes it.
  void saveResult(std::string_view bytes);
  std::optional<std::string> savedResult() const;
  void removeResult();

  // Erases every trace of deleted rows from the files, and empties the cache, which is derived from them. It
  // rewrites the whole database, and must not be called inside a transaction.
  void eraseDeletedData();

private:
  class Tables;
  std::unique_ptr<Tables> tables_;
};

// Returns a hash that changes when the units, the recordings or the last result change. It loads no code
// base, so it is quick.
Hash revisionOf(const Workspace& workspace);

}  // namespace saber::store
