#include "store/database.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include <cerrno>
#include <cstring>

#include "host/descriptor.h"
#include "host/folder_lock.h"

namespace saber::store {
namespace {

// Another saber process writes for a few seconds at most, even on a slow disk.
constexpr int kBusyMilliseconds = 120'000;
constexpr std::size_t kMostIdleStatements = 64;

void removeWithJournals(const std::filesystem::path& file) {
  std::error_code ignored;
  for (const char* suffix : {"", "-journal", "-wal", "-shm"}) {
    std::filesystem::remove(file.string() + suffix, ignored);
  }
}

// Even a reader creates a write-ahead log and its index, unless SQLite is told that the file is immutable.
// But if a log exists, it belongs to a saber that is running or was killed, and holds commits that must be
// read.
std::string readOnlyUri(const std::filesystem::path& file) {
  std::string uri = "file://";
  for (const unsigned char c : std::filesystem::absolute(file).string())
    uri += c == '/' ? "/" : fmt::format("%{:02X}", c);
  if (!std::filesystem::exists(file.string() + "-wal")) return uri + "?immutable=1";
  return std::filesystem::exists(file.string() + "-shm") ? uri + "?readonly_shm=1" : uri;
}

// SQLite would store a null pointer as NULL instead of as an empty value.
const char* startOf(std::string_view bytes) {
  return bytes.empty() ? "" : bytes.data();
}

}  // namespace

void Database::create(const std::filesystem::path& file, std::string_view schema) {
  if (std::filesystem::exists(file)) return;
  const host::FolderLock lock(file.parent_path());
  if (std::filesystem::exists(file)) return;

  const std::filesystem::path draft = file.string() + ".new";
  removeWithJournals(file);
  removeWithJournals(draft);
  // SQLite gives the journals the same mode.
  if (!host::Descriptor(open(draft.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600))) {
    throw InputError(fmt::format("cannot create {}: {}", file.string(), std::strerror(errno)));
  }
  Database(draft, Durability::Eventually)
      .execute(fmt::format("PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL; BEGIN; {} COMMIT;",
                           schema));
  std::filesystem::rename(draft, file);
}

Database::Database(std::filesystem::path file, Durability durability) : file_(std::move(file)) {
  try {
    const bool isReadOnly = durability == Durability::ReadOnly;
    const int access = isReadOnly ? SQLITE_OPEN_READONLY | SQLITE_OPEN_URI : SQLITE_OPEN_READWRITE;
    const std::string name = isReadOnly ? readOnlyUri(file_) : file_.string();
    check(sqlite3_open_v2(name.c_str(), &connection_, access | SQLITE_OPEN_NOMUTEX, nullptr));
    sqlite3_busy_timeout(connection_, kBusyMilliseconds);
    execute(fmt::format("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA synchronous = {};",
                        durability == Durability::EveryCommit ? "FULL" : "NORMAL"));
  } catch (...) {
    sqlite3_close(connection_);
    throw;
  }
}

Database::~Database() {
  for (const auto& [sql, statement] : idle_) sqlite3_finalize(statement);
  sqlite3_close(connection_);
}

void Database::execute(std::string_view script) {
  const std::lock_guard lock(mutex_);
  check(sqlite3_exec(connection_, std::string(script).c_str(), nullptr, nullptr, nullptr));
}

void Database::copyTo(const std::filesystem::path& newFile) {
  run("VACUUM INTO ?", std::string_view(std::filesystem::absolute(newFile).native()));
  Database(newFile, Durability::Eventually).execute("PRAGMA journal_mode = WAL");
}

bool Database::hasTable(std::string_view name) {
  return Statement(*this, "SELECT 1 FROM sqlite_schema WHERE name = ?", name).next();
}

void Database::reportDamage(std::string_view what) const {
  throw Damaged(fmt::format("{} is damaged ({}); restore it from a copy, or remove {} and index again",
                            file_.string(), what, file_.parent_path().string()));
}

void Database::reportDamagedCodeBase(std::string_view name) const {
  throw Damaged(fmt::format("the code base '{}' in {} is damaged; index it again", name, file_.string()));
}

void Database::check(int status) const {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return;
  const char* cause = sqlite3_errmsg(connection_);
  if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB) reportDamage(cause);
  const char* cure = "";
  if (status == SQLITE_TOOBIG)
    cure = "; no stored value may exceed 1 GB, so index or record in smaller parts";
  if (status == SQLITE_BUSY) cure = "; wait for the other saber that is using it";
  if (status == SQLITE_FULL || status == SQLITE_IOERR) cure = "; check that the disk has free space";
  if (status == SQLITE_READONLY || status == SQLITE_CANTOPEN) cure = "; check that you may write there";
  throw InputError(fmt::format("{}: {}{}", file_.string(), cause, cure));
}

Statement::Statement(std::string_view sql, Database& database) : database_(database), lock_(database.mutex_) {
  if (const auto idle = database_.idle_.find(sql); idle != database_.idle_.end()) {
    statement_ = database_.idle_.extract(idle).mapped();
    return;
  }
  database_.check(sqlite3_prepare_v2(database_.connection_, sql.data(), static_cast<int>(sql.size()),
                                     &statement_, nullptr));
}

Statement::~Statement() {
  if (statement_ == nullptr || database_.idle_.size() == kMostIdleStatements) {
    sqlite3_finalize(statement_);
    return;
  }
  sqlite3_reset(statement_);
  sqlite3_clear_bindings(statement_);
  database_.idle_.emplace(sqlite3_sql(statement_), statement_);
}

bool Statement::next() {
  const int status = sqlite3_step(statement_);
  database_.check(status);
  return status == SQLITE_ROW;
}

std::int64_t Statement::finish() {
  while (next()) continue;
  return sqlite3_changes64(database_.connection_);
}

std::int64_t Statement::integer(int column) const {
  return sqlite3_column_int64(statement_, column);
}

std::string_view Statement::bytes(int column) const {
  const auto* start = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  return {start, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

void Statement::bind(std::int64_t number) {
  database_.check(sqlite3_bind_int64(statement_, ++bound_, number));
}

void Statement::bind(std::string_view text) {
  database_.check(
      sqlite3_bind_text64(statement_, ++bound_, startOf(text), text.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Statement::bind(Blob blob) {
  database_.check(
      sqlite3_bind_blob64(statement_, ++bound_, startOf(blob.bytes), blob.bytes.size(), SQLITE_TRANSIENT));
}

Transaction::Transaction(Database& database)
    : database_(database),
      lock_(database.mutex_),
      isOutermost_(sqlite3_get_autocommit(database.connection_) != 0) {
  if (isOutermost_) database_.execute("BEGIN IMMEDIATE");
}

Transaction::~Transaction() {
  // Abandoning a nested transaction rolls back the outer one too.
  const bool isOpen = sqlite3_get_autocommit(database_.connection_) == 0;
  if (isOpen && !isCommitted_) sqlite3_exec(database_.connection_, "ROLLBACK", nullptr, nullptr, nullptr);
}

void Transaction::commit() {
  if (isOutermost_) database_.execute("COMMIT");
  isCommitted_ = true;
}

}  // namespace saber::store
