#include "store/sources.h"

#include <fmt/core.h>

#include <set>

#include "host/limits.h"
#include "store/checksum.h"
#include "store/database.h"

namespace saber::store {
namespace {

constexpr std::string_view kSchema = R"(
  CREATE TABLE IF NOT EXISTS sources (
    code_base TEXT NOT NULL REFERENCES code_bases (name) ON DELETE CASCADE,
    file TEXT NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (code_base, file));
)";

}  // namespace

void keepSources(Workspace& workspace, const CodeBase& codeBase) {
  std::set<std::string_view> files;
  for (const Unit& unit : codeBase.units) {
    for (const Function& function : unit.functions) files.insert(function.file);
  }
  Database& database = workspace.database();
  Transaction transaction(database);
  database.execute(kSchema);
  database.run("DELETE FROM sources WHERE code_base = ?", codeBase.name);
  for (const std::string_view file : files) {
    if (auto text = presentSource(file)) {
      database.run("INSERT INTO sources VALUES (?, ?, ?)", codeBase.name, file,
                   Blob{withChecksum(std::move(*text))});
    }
  }
  transaction.commit();
}

void renameKeptSources(Workspace& workspace, std::string_view codeBaseName,
                       FunctionRef<void(std::string&)> rename) {
  Database& database = workspace.database();
  if (!database.hasTable("sources")) return;
  std::vector<std::pair<std::int64_t, std::string>> files;
  for (Statement rows(database, "SELECT rowid, file FROM sources WHERE code_base = ?", codeBaseName);
       rows.next();)
    files.emplace_back(rows.integer(0), rows.bytes(1));
  for (auto& [row, file] : files) {
    rename(file);
    database.run("UPDATE OR REPLACE sources SET file = ? WHERE rowid = ?", file, row);
  }
}

std::optional<std::string> keptSource(const Workspace& workspace, std::string_view codeBaseName,
                                      std::string_view file) {
  Database& database = workspace.database();
  if (!database.hasTable("sources")) return std::nullopt;
  Statement row(database, "SELECT data FROM sources WHERE code_base = ? AND file = ?", codeBaseName, file);
  if (!row.next()) return std::nullopt;
  const auto text = verified(row.bytes(0));
  if (!text) {
    throw Damaged(fmt::format("the copy of {} in {} is damaged; index the code base '{}' again", file,
                              database.file().string(), codeBaseName));
  }
  return std::string(*text);
}

std::optional<std::string> presentSource(const std::filesystem::path& file) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(file, ignored)) return std::nullopt;
  try {
    return host::readFile(file, host::kSourceLimit);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace saber::store
