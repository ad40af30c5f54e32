// A thin C++ wrapper around SQLite: a database file, prepared statements and transactions, with errors as
// exceptions. A Statement or a Transaction locks the connection for its lifetime, so threads take turns.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "core/error.h"

struct sqlite3;
struct sqlite3_stmt;

namespace saber::store {

// Thrown when the file, or a value stored in it, is not what saber wrote. Other errors are plain InputErrors.
class Damaged : public InputError {
public:
  using InputError::InputError;
};

// Marks bytes to be bound as a BLOB. A plain string is bound as TEXT.
struct Blob {
  std::string_view bytes;
};

enum class Durability : std::uint8_t {
  EveryCommit,  // survives a power cut
  Eventually,   // commits do not wait for the disk, so a power cut may undo the last ones
  ReadOnly,     // there are no commits, and no file is made or changed
};

class Database {
public:
  // Makes the file with `schema` unless it exists. Other processes never see it half made.
  static void create(const std::filesystem::path& file, std::string_view schema);

  // The file must exist. Opening it changes nothing.
  Database(std::filesystem::path file, Durability durability);
  ~Database();
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;

  const std::filesystem::path& file() const { return file_; }

  // Runs several statements without parameters, such as a schema.
  void execute(std::string_view script);

  // Runs one statement, with a value for each `?`. Returns the number of rows that it changed.
  template <class... Values>
  std::int64_t run(std::string_view sql, const Values&... values);

  bool hasTable(std::string_view name);

  // Writes a consistent copy, to a file that must not exist.
  void copyTo(const std::filesystem::path& newFile);

  // Throws Damaged, naming the file.
  [[noreturn]] void reportDamage(std::string_view what) const;
  // Throws Damaged with a message that tells the user to index that code base again.
  [[noreturn]] void reportDamagedCodeBase(std::string_view name) const;

private:
  friend class Statement;
  friend class Transaction;

  void check(int status) const;

  std::filesystem::path file_;
  sqlite3* connection_ = nullptr;
  std::recursive_mutex mutex_;
  // Prepared statements that are not in use, by their SQL. They are reused because preparing one takes longer
  // than looking up a row.
  std::multimap<std::string, sqlite3_stmt*, std::less<>> idle_;
};

//   for (Statement rows(database, "SELECT a FROM t WHERE b = ?", b); rows.next();) use(rows.integer(0));
class Statement {
public:
  template <class... Values>
  Statement(Database& database, std::string_view sql, const Values&... values) : Statement(sql, database) {
    (bind(values), ...);
  }
  ~Statement();
  Statement(const Statement&) = delete;
  Statement& operator=(const Statement&) = delete;

  // Moves to the next row. False when there is none.
  bool next();
  // Runs to the end, and returns the number of rows changed.
  std::int64_t finish();

  std::int64_t integer(int column) const;
  // Returns the contents of a TEXT or BLOB column. They are valid until `next` is called.
  std::string_view bytes(int column) const;

private:
  Statement(std::string_view sql, Database& database);

  // An unsigned Hash is stored as the signed integer with the same bits.
  void bind(std::int64_t number);
  void bind(std::string_view text);
  void bind(Blob blob);

  Database& database_;
  std::lock_guard<std::recursive_mutex> lock_;
  sqlite3_stmt* statement_ = nullptr;
  int bound_ = 0;
};

// Waits for other writers, and is rolled back unless it is committed. A nested transaction is only a part of
// the outer one.
class Transaction {
public:
  explicit Transaction(Database& database);
  ~Transaction();
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  void commit();

private:
  Database& database_;
  std::lock_guard<std::recursive_mutex> lock_;
  bool isOutermost_;
  bool isCommitted_ = false;
};

template <class... Values>
std::int64_t Database::run(std::string_view sql, const Values&... values) {
  return Statement(*this, sql, values...).finish();
}

}  // namespace saber::store
