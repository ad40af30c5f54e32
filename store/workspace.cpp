#include "store/workspace.h"

#include <fmt/core.h>

#include "core/wire.h"
#include "host/files.h"
#include "store/caches.h"
#include "store/checksum.h"
#include "store/code_base_archive.h"
#include "store/database.h"
#include "store/workspace_files.h"

namespace saber::store {
namespace {

namespace fs = std::filesystem;

constexpr int kFormat = 2;
constexpr int kApplicationId = 0x53414252;  // "SABR"

constexpr std::string_view kSchema = R"(
  CREATE TABLE code_bases (name TEXT PRIMARY KEY, data BLOB NOT NULL);
  CREATE TABLE bitcode (digest INTEGER PRIMARY KEY, stored_at INTEGER NOT NULL, data BLOB NOT NULL);
  CREATE TABLE bitcode_users (
    code_base TEXT NOT NULL REFERENCES code_bases (name) ON DELETE CASCADE,
    digest INTEGER NOT NULL,
    PRIMARY KEY (code_base, digest)) WITHOUT ROWID;
  CREATE TABLE build_outputs (
    code_base TEXT NOT NULL, file TEXT NOT NULL, PRIMARY KEY (code_base, file)) WITHOUT ROWID;
  CREATE TABLE results (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
)";

// Unused bitcode is kept for a while, because it may belong to a code base that another saber is still
// indexing.
constexpr int kSecondsUnusedBitcodeIsKept = 24 * 60 * 60;

fs::path databaseIn(const fs::path& folder, Opening opening) {
  fs::path file = folder / kDatabaseFile;
  std::error_code error;
  if (fs::exists(file, error)) return file;
  if (opening != Opening::CreateIfMissing) {
    throw InputError(fmt::format(
        "there is no workspace in {}; start with `saber detect PATH` or `saber index`, or give --workspace",
        folder.string()));
  }
  const bool isNew = fs::create_directories(folder, error);
  if (error) {
    throw InputError(fmt::format("cannot make the workspace {}: {}; give another with --workspace",
                                 folder.string(), error.message()));
  }
  if (isNew) host::writeFile(folder / ".gitignore", "*\n");
  restrictToOwner(folder);
  Database::create(file, fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {}",
                                     kApplicationId, kFormat, kSchema));
  return file;
}

void checkFormat(Database& database) {
  Statement header(database, "SELECT * FROM pragma_application_id, pragma_user_version");
  if (!header.next() || header.integer(0) != kApplicationId) database.reportDamage("it is not a workspace");
  if (header.integer(1) > kFormat) {
    throw InputError(
        fmt::format("{} has format {}, and this saber reads format {}; use a newer saber, or give "
                    "another workspace with --workspace",
                    database.file().string(), header.integer(1), kFormat));
  }
}

// The row must have the columns `name, data`.
CodeBase readCodeBase(const Statement& row, const Database& database) {
  auto codeBase = unpackCodeBase(row.bytes(1));
  if (!codeBase) database.reportDamagedCodeBase(row.bytes(0));
  return std::move(*codeBase);
}

std::optional<std::string> readBitcode(Database& database, Hash digest) {
  Statement row(database, "SELECT data FROM bitcode WHERE digest = ?", digest);
  return std::optional<std::string>(row.next() ? verified(row.bytes(0)) : std::nullopt);
}

}  // namespace

class Workspace::Tables {
public:
  Tables(const fs::path& where, Opening opening, Sharing how)
      : folder(fs::absolute(where).lexically_normal()),
        database(databaseIn(folder, opening),
                 opening == Opening::ReadOnly ? Durability::ReadOnly : Durability::EveryCommit),
        sharing(std::move(how)),
        caches(folder / kCacheFile, sharing) {
    checkFormat(database);
  }

  // A second connection, whose commits do not wait for the disk. The commit of `put` later makes them durable
  // too.
  Database& bulk() {
    std::call_once(bulkOpened_, [this] { bulk_.emplace(database.file(), Durability::Eventually); });
    return *bulk_;
  }

  fs::path folder;
  Database database;
  Sharing sharing;
  Caches caches;

private:
  std::once_flag bulkOpened_;
  std::optional<Database> bulk_;
};

Workspace::Workspace(const fs::path& folder, Opening opening, Sharing sharing)
    : tables_(std::make_unique<Tables>(folder, opening, std::move(sharing))) {}

Workspace::~Workspace() = default;

const fs::path& Workspace::folder() const {
  return tables_->folder;
}

const Sharing& Workspace::sharing() const {
  return tables_->sharing;
}

void Workspace::copyTo(const fs::path& newFolder) const {
  fs::create_directories(newFolder);
  database().copyTo(newFolder / kDatabaseFile);
  tables_->caches.local().copyTo(newFolder / kCacheFile);
  restrictToOwner(newFolder);
}

int Workspace::format() const {
  Statement row(database(), "PRAGMA user_version");
  return row.next() ? static_cast<int>(row.integer(0)) : kFormat;
}

void Workspace::setCurrentFormat() {
  database().execute(fmt::format("PRAGMA user_version = {}", kFormat));
}

Database& Workspace::database() const {
  return tables_->database;
}

std::vector<std::string> Workspace::codeBaseNames() const {
  std::vector<std::string> names;
  for (Statement rows(database(), "SELECT name FROM code_bases ORDER BY name"); rows.next();) {
    names.emplace_back(rows.bytes(0));
  }
  return names;
}

std::vector<CodeBase> Workspace::codeBases() const {
  std::vector<CodeBase> all;
  for (Statement rows(database(), "SELECT name, data FROM code_bases ORDER BY name"); rows.next();) {
    all.push_back(readCodeBase(rows, database()));
  }
  return all;
}

std::optional<CodeBase> Workspace::codeBase(std::string_view name) const {
  Statement row(database(), "SELECT name, data FROM code_bases WHERE name = ?", name);
  if (!row.next()) return std::nullopt;
  return readCodeBase(row, database());
}

void Workspace::put(const CodeBase& codeBase) {
  const std::string packed = packCodeBase(codeBase);
  Transaction transaction(database());
  database().run("INSERT INTO code_bases VALUES (?, ?) ON CONFLICT DO UPDATE SET data = excluded.data",
                 codeBase.name, Blob{packed});
  database().run("DELETE FROM bitcode_users WHERE code_base = ?", codeBase.name);
  for (const Unit& unit : codeBase.units) {
    database().run("INSERT OR IGNORE INTO bitcode_users VALUES (?, ?)", codeBase.name, unit.digest);
  }
  database().run(
      "DELETE FROM bitcode WHERE digest NOT IN (SELECT digest FROM bitcode_users) AND stored_at < "
      "unixepoch() - ?",
      kSecondsUnusedBitcodeIsKept);
  transaction.commit();
}

bool Workspace::remove(std::string_view codeBaseName) {
  Transaction transaction(database());
  database().run(
      "DELETE FROM bitcode WHERE digest IN (SELECT digest FROM bitcode_users WHERE code_base = ?1 "
      "EXCEPT SELECT digest FROM bitcode_users WHERE code_base != ?1)",
      codeBaseName);
  database().run("DELETE FROM build_outputs WHERE code_base = ?", codeBaseName);
  const bool existed = database().run("DELETE FROM code_bases WHERE name = ?", codeBaseName) > 0;
  database().execute("PRAGMA incremental_vacuum");
  transaction.commit();
  return existed;
}

std::vector<std::string> Workspace::buildOutputs(std::string_view codeBaseName) const {
  std::vector<std::string> files;
  Statement rows(database(), "SELECT file FROM build_outputs WHERE code_base = ? ORDER BY file",
                 codeBaseName);
  while (rows.next()) files.emplace_back(rows.bytes(0));
  return files;
}

void Workspace::putBuildOutputs(std::string_view codeBaseName, const std::vector<std::string>& files) {
  Transaction transaction(database());
  database().run("DELETE FROM build_outputs WHERE code_base = ?", codeBaseName);
  for (const std::string& file : files) {
    database().run("INSERT OR IGNORE INTO build_outputs VALUES (?, ?)", codeBaseName, file);
  }
  transaction.commit();
}

void Workspace::putBitcode(Hash digest, std::string_view bytes) {
  tables_->bulk().run("REPLACE INTO bitcode VALUES (?, unixepoch(), ?)", digest,
                      Blob{withChecksum(std::string(bytes))});
}

std::string Workspace::bitcode(Hash digest) const {
  auto bytes = readBitcode(database(), digest);
  if (!bytes) {
    throw Damaged(fmt::format("compiled code ({}) in {} is missing or damaged; index its code base again",
                              toHex(digest), database().file().string()));
  }
  return std::move(*bytes);
}

bool Workspace::hasBitcode(Hash digest) const {
  return readBitcode(database(), digest).has_value();
}

Hash Workspace::bitcodeDigest(Hash digest) const {
  if (const auto known = cached(CacheKind::BitcodeDigest, digest)) return wire::decode<Hash>(*known);
  const Hash found = host::digest(bitcode(digest));
  tables_->caches.local().put(CacheKind::BitcodeDigest, digest, wire::encode(found));
  return found;
}

std::optional<std::string> Workspace::cached(CacheKind kind, Hash key, CacheScope scope) const {
  return tables_->caches.find(kind, key, scope);
}

void Workspace::cache(CacheKind kind, Hash key, std::string_view bytes, CacheScope scope) {
  tables_->caches.put(kind, key, bytes, scope);
}

const FolderCache* Workspace::sharedCache() const {
  return tables_->caches.folderFor(CacheScope::Shared);
}

void Workspace::saveResult(std::string_view bytes) {
  database().run("REPLACE INTO results VALUES (1, ?)", Blob{withChecksum(std::string(bytes))});
}

std::optional<std::string> Workspace::savedResult() const {
  Statement row(database(), "SELECT data FROM results WHERE id = 1");
  if (!row.next()) return std::nullopt;
  const auto bytes = verified(row.bytes(0));
  if (!bytes) {
    throw Damaged(fmt::format("the last result in {} is damaged; run `saber detect` again",
                              database().file().string()));
  }
  return std::string(*bytes);
}

void Workspace::removeResult() {
  database().run("DELETE FROM results");
}

void Workspace::eraseDeletedData() {
  tables_->caches.local().close();
  removeDerivedDatabases(folder());
  database().execute("VACUUM");
  Statement checkpoint(database(), "PRAGMA wal_checkpoint(TRUNCATE)");
  if (!checkpoint.next() || checkpoint.integer(0) != 0) {
    throw InputError(fmt::format("deleted data stays in {} until the other saber that is using it ends",
                                 database().file().string()));
  }
}

Hash revisionOf(const Workspace& workspace) {
  Database& database = workspace.database();
  Hash hash = 0;
  const auto add = [&](std::string_view query) {
    for (Statement rows(database, query); rows.next();)
      hash = hashText(rows.bytes(1), mix(hash, rows.integer(0)));
  };
  add("SELECT digest, code_base FROM bitcode_users ORDER BY code_base, digest");
  // A stored value ends with its checksum.
  add("SELECT id, substr(data, -8) FROM results");
  if (database.hasTable("recordings")) add("SELECT id, substr(command, -8) FROM recordings ORDER BY id");
  return hash;
}

}  // namespace saber::store
