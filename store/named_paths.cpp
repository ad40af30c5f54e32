#include "store/named_paths.h"

#include "store/database.h"

namespace saber::store {

namespace fs = std::filesystem;

void putNamedPaths(Workspace& workspace, const std::string& codeBase, std::span<const fs::path> paths) {
  Database& database = workspace.database();
  Transaction transaction(database);
  database.execute(R"(
    CREATE TABLE IF NOT EXISTS named_paths (
      code_base TEXT NOT NULL REFERENCES code_bases (name) ON DELETE CASCADE,
      path TEXT NOT NULL,
      PRIMARY KEY (code_base, path)) WITHOUT ROWID)");
  database.run("DELETE FROM named_paths WHERE code_base = ?", codeBase);
  for (const fs::path& path : paths) {
    database.run("INSERT OR IGNORE INTO named_paths SELECT name, ? FROM code_bases WHERE name = ?",
                 fs::canonical(path).native(), codeBase);
  }
  transaction.commit();
}

std::map<std::string, std::vector<fs::path>> namedPaths(const Workspace& workspace) {
  Database& database = workspace.database();
  std::map<std::string, std::vector<fs::path>> paths;
  if (!database.hasTable("named_paths")) return paths;
  for (Statement rows(database, "SELECT code_base, path FROM named_paths"); rows.next();)
    paths[std::string(rows.bytes(0))].emplace_back(rows.bytes(1));
  return paths;
}

}  // namespace saber::store
