// The folder that holds code bases, recorded tests and cached results. Its methods are safe to call from
// several threads and processes; each change is all or nothing.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/unit.h"

namespace saber::store {

class Database;

// With ReadOnly the workspace must exist, and need not be writable.
enum class Opening : std::uint8_t { MustExist, CreateIfMissing, ReadOnly };

// What can be computed again. The numbers are stored: add at the end.
enum class CacheKind : std::uint8_t { Object, Study, Comparison, Description, Compilation };

class Workspace {
public:
  // Throws InputError, and changes nothing, if the workspace is missing, damaged or of a newer format.
  Workspace(const std::filesystem::path& folder, Opening opening);
  ~Workspace();

  const std::filesystem::path& folder() const;

  // The number of the format that its data is in. One that is older than the current one can be read.
  int format() const;
  void setCurrentFormat();

  // For tables that other files of store/ keep. A column that `REFERENCES code_bases (name) ON DELETE
  // CASCADE` survives `put`, and goes with `remove`.
  Database& database() const;

  // In order of name.
  std::vector<std::string> codeBaseNames() const;
  std::vector<CodeBase> codeBases() const;
  std::optional<CodeBase> codeBase(std::string_view name) const;
  // Replaces the code base of that name. The bitcode of its units must have been put first.
  void put(const CodeBase& codeBase);
  bool remove(std::string_view codeBaseName);

  // The files that `saber build` has seen made for a code base, which need not exist yet.
  std::vector<std::string> buildOutputs(std::string_view codeBaseName) const;
  void putBuildOutputs(std::string_view codeBaseName, const std::vector<std::string>& files);

  void putBitcode(Hash digest, std::string_view bytes);
  std::string bitcode(Hash digest) const;
  // False also if it is damaged.
  bool hasBitcode(Hash digest) const;

  // An entry that is damaged, or that another build of saber wrote, is not there.
  std::optional<std::string> cached(CacheKind kind, Hash key) const;
  void cache(CacheKind kind, Hash key, std::string_view bytes);

  // The last result of `detect`, as its writer encoded it.
  void saveResult(std::string_view bytes);
  std::optional<std::string> savedResult() const;
  void removeResult();

  // Leaves no byte of deleted rows in any file, and empties the cache, which is derived from them. It
  // rewrites the whole database, and must not be called inside a transaction.
  void eraseDeletedData();

private:
  class Tables;
  std::unique_ptr<Tables> tables_;
};

}  // namespace saber::store
