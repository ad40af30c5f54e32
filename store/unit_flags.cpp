#include "store/unit_flags.h"

#include "store/database.h"

namespace saber::store {
namespace {

// Each flag is followed by a zero byte.
constexpr std::string_view kSchema = R"(
  CREATE TABLE IF NOT EXISTS unit_flags (
    code_base TEXT NOT NULL REFERENCES code_bases (name) ON DELETE CASCADE,
    digest INTEGER NOT NULL,
    flags BLOB NOT NULL,
    PRIMARY KEY (code_base, digest));
)";

}  // namespace

void putUnitFlags(Workspace& workspace, std::string_view codeBase, const FlagsByDigest& flags) {
  Database& database = workspace.database();
  Transaction transaction(database);
  database.execute(kSchema);
  database.run("DELETE FROM unit_flags WHERE code_base = ?", codeBase);
  for (const auto& [digest, words] : flags) {
    std::string bytes;
    for (const std::string& word : words) bytes += word + '\0';
    database.run("INSERT INTO unit_flags VALUES (?, ?, ?)", codeBase, digest, Blob{bytes});
  }
  transaction.commit();
}

FlagsByDigest unitFlags(const Workspace& workspace, std::optional<std::string_view> codeBase) {
  FlagsByDigest flags;
  if (!workspace.database().hasTable("unit_flags")) return flags;
  for (Statement rows(workspace.database(), "SELECT digest, flags, code_base FROM unit_flags");
       rows.next();) {
    if (codeBase && rows.bytes(2) != *codeBase) continue;
    std::vector<std::string> words;
    std::string_view rest = rows.bytes(1);
    for (std::size_t end = 0; (end = rest.find('\0')) != std::string_view::npos; rest.remove_prefix(end + 1))
      words.emplace_back(rest.substr(0, end));
    flags.emplace(rows.integer(0), std::move(words));
  }
  return flags;
}

}  // namespace saber::store
