#include "store/origin.h"

#include <chrono>

#include "store/archive.h"
#include "store/database.h"

namespace saber::store {

template <class Archive>
void serialize(Archive& archive, Move& move, unsigned /*version*/) {
  archive & move.from & move.to;
}

template <class Archive>
void serialize(Archive& archive, InputFile& file, unsigned /*version*/) {
  archive & file.path & file.digest & file.units;
}

template <class Archive>
void serialize(Archive& archive, Origin& origin, unsigned /*version*/) {
  archive & origin.method & origin.hasDefaultName & origin.hasBinaries & origin.paths &
      origin.compileDatabase & origin.flags;
  archive & origin.directory & origin.workspaceParent & origin.root & origin.rootInode & origin.moves &
      origin.inputs;
  archive & origin.watchedFiles & origin.watchedFolders & origin.codeFiles & origin.unbuiltSources;
  archive & origin.compileDatabaseDigest & origin.stamp;
}

void putOrigin(Workspace& workspace, std::string_view codeBase, const Origin& origin) {
  const std::string packed = pack(origin);
  Database& database = workspace.database();
  Transaction transaction(database);
  database.execute(R"(
    CREATE TABLE IF NOT EXISTS origins (
      code_base TEXT PRIMARY KEY REFERENCES code_bases (name) ON DELETE CASCADE,
      data BLOB NOT NULL))");
  database.run("REPLACE INTO origins VALUES (?, ?)", codeBase, Blob{packed});
  transaction.commit();
}

std::optional<Origin> originOf(const Workspace& workspace, std::string_view codeBase) {
  Database& database = workspace.database();
  if (!database.hasTable("origins")) return std::nullopt;
  Statement row(database, "SELECT data FROM origins WHERE code_base = ?", codeBase);
  if (!row.next()) return std::nullopt;
  auto origin = unpack<Origin>(row.bytes(0));
  if (!origin) database.reportDamagedCodeBase(codeBase);
  return origin;
}

std::map<std::string, Origin> undamagedOrigins(const Workspace& workspace) {
  std::map<std::string, Origin> origins;
  if (!workspace.database().hasTable("origins")) return origins;
  for (Statement rows(workspace.database(), "SELECT code_base, data FROM origins"); rows.next();) {
    if (auto origin = unpack<Origin>(rows.bytes(1))) origins.emplace(rows.bytes(0), std::move(*origin));
  }
  return origins;
}

PartialOrigin partialOriginOf(const Workspace& workspace, std::string_view codeBase) {
  Database& database = workspace.database();
  PartialOrigin origin;
  if (database.hasTable("named_paths")) {
    for (Statement rows(database, "SELECT path FROM named_paths WHERE code_base = ?", codeBase); rows.next();)
      origin.paths.emplace_back(rows.bytes(0));
  }
  // The time is in whole seconds, so it is rounded up.
  Statement newest(
      database,
      "SELECT max(stored_at) + 1 FROM bitcode JOIN bitcode_users USING (digest) WHERE code_base = ?",
      codeBase);
  newest.next();
  origin.indexedAt =
      std::chrono::file_clock::from_sys(std::chrono::sys_seconds(std::chrono::seconds(newest.integer(0))));
  return origin;
}

}  // namespace saber::store
