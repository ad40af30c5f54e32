#include "store/recordings.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "store/archive.h"
#include "store/database.h"

namespace saber::store {
namespace {

// A row of `recorded_calls` holds all of one recording's calls of one function. Those of a test that a later
// recording has taken over no longer count.
constexpr std::string_view kSchema = R"(
  CREATE TABLE IF NOT EXISTS recordings (
    id INTEGER PRIMARY KEY,
    code_base TEXT NOT NULL REFERENCES code_bases (name) ON DELETE CASCADE,
    command BLOB NOT NULL);
  CREATE TABLE IF NOT EXISTS recorded_tests (
    code_base TEXT NOT NULL,
    key INTEGER NOT NULL,
    recording INTEGER NOT NULL REFERENCES recordings (id) ON DELETE CASCADE,
    less_relevant INTEGER NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (code_base, key));
  CREATE INDEX IF NOT EXISTS tests_of_recording ON recorded_tests (recording, key);
  CREATE TABLE IF NOT EXISTS recorded_calls (
    function INTEGER NOT NULL,
    recording INTEGER NOT NULL REFERENCES recordings (id) ON DELETE CASCADE,
    data BLOB NOT NULL,
    UNIQUE (function, recording));
)";

Hash idOf(const Recording& recording) {
  Hash id = hashText(recording.command.directory, hashText(recording.codeBase));
  for (const std::string& argument : recording.command.arguments) id = hashText(argument, id);
  if (recording.command.arguments.empty()) {
    for (const RecordedTest& test : recording.tests) id = mix(id, test.key());
  }
  return id;
}

template <class T>
T readColumn(const Statement& row, int column, const Database& database) {
  auto value = unpack<T>(row.bytes(column));
  if (!value) {
    throw Damaged(
        fmt::format("recorded tests in {} are damaged, or of a newer saber; run `saber record` again",
                    database.file().string()));
  }
  return std::move(*value);
}

// From rows of `data, less_relevant`.
std::vector<RecordedTest> readTests(Statement&& rows, const Database& database) {
  std::vector<RecordedTest> tests;
  while (rows.next()) {
    tests.push_back(readColumn<RecordedTest>(rows, 0, database));
    tests.back().lessRelevant = rows.integer(1) != 0;
  }
  sortTests(tests);
  return tests;
}

// From rows of `data, recording`.
std::vector<RecordedCall> readCalls(Statement&& rows, Database& database,
                                    const std::vector<RecordedTest>& tests) {
  std::set<Hash> known;
  for (const RecordedTest& test : tests) known.insert(test.key());
  std::vector<RecordedCall> calls;
  while (rows.next()) {
    std::set<Hash> current;
    for (Statement keys(database, "SELECT key FROM recorded_tests WHERE recording = ?", rows.integer(1));
         keys.next();) {
      current.insert(keys.integer(0));
    }
    for (RecordedCall& call : readColumn<std::vector<RecordedCall>>(rows, 0, database)) {
      if (current.contains(call.test) && known.contains(call.test)) calls.push_back(std::move(call));
    }
  }
  sortCalls(calls, tests);
  return calls;
}

}  // namespace

bool Recordings::exist() const {
  return Statement(database_, "SELECT 1 FROM sqlite_schema WHERE name = 'recordings'").next();
}

void Recordings::put(std::span<const Recording> recordings) {
  Transaction transaction(database_);
  database_.execute(kSchema);
  for (const Recording& recording : recordings) add(recording);
  database_.run("DELETE FROM recordings WHERE id NOT IN (SELECT recording FROM recorded_tests)");
  transaction.commit();
}

void Recordings::add(const Recording& recording) {
  std::set<Hash> marked;
  for (Statement rows(database_, "SELECT key FROM recorded_tests WHERE code_base = ? AND less_relevant",
                      recording.codeBase);
       rows.next();) {
    marked.insert(rows.integer(0));
  }
  const Hash id = idOf(recording);
  database_.run("DELETE FROM recordings WHERE id = ?", id);
  database_.run("INSERT INTO recordings VALUES (?, ?, ?)", id, recording.codeBase,
                Blob{pack(recording.command)});
  for (const RecordedTest& test : recording.tests) {
    database_.run("REPLACE INTO recorded_tests VALUES (?, ?, ?, ?, ?)", recording.codeBase, test.key(), id,
                  test.lessRelevant || marked.contains(test.key()), Blob{pack(test)});
  }
  const auto& calls = recording.calls;
  for (auto first = calls.begin(); first != calls.end();) {
    const auto last = std::find_if(
        first, calls.end(), [&](const RecordedCall& call) { return call.function != first->function; });
    database_.run("INSERT INTO recorded_calls VALUES (?, ?, ?)", first->function, id,
                  Blob{pack(std::vector(first, last))});
    first = last;
  }
}

std::vector<RecordedTest> Recordings::tests(std::string_view codeBase) const {
  if (!exist()) return {};
  return readTests(
      Statement(database_, "SELECT data, less_relevant FROM recorded_tests WHERE code_base = ?", codeBase),
      database_);
}

std::vector<RecordedCall> Recordings::calls(Hash function, const std::vector<RecordedTest>& tests) const {
  if (tests.empty()) return {};
  return readCalls(
      Statement(database_, "SELECT data, recording FROM recorded_calls WHERE function = ?", function),
      database_, tests);
}

TestCommand Recordings::commandOf(std::string_view codeBase, Hash test) const {
  if (!exist()) return {};
  Statement row(database_,
                "SELECT command FROM recorded_tests JOIN recordings ON id = recording "
                "WHERE recorded_tests.code_base = ? AND key = ?",
                codeBase, test);
  return row.next() ? readColumn<TestCommand>(row, 0, database_) : TestCommand{};
}

std::vector<Recording> Recordings::all() const {
  std::vector<Recording> recordings;
  if (!exist()) return recordings;
  for (Statement rows(database_, "SELECT id, code_base, command FROM recordings ORDER BY code_base, id");
       rows.next();) {
    Recording recording{std::string(rows.bytes(1)), readColumn<TestCommand>(rows, 2, database_)};
    const std::int64_t id = rows.integer(0);
    recording.tests = readTests(
        Statement(database_, "SELECT data, less_relevant FROM recorded_tests WHERE recording = ?", id),
        database_);
    recording.calls =
        readCalls(Statement(database_, "SELECT data, recording FROM recorded_calls WHERE recording = ?", id),
                  database_, recording.tests);
    recordings.push_back(std::move(recording));
  }
  return recordings;
}

void Recordings::setLessRelevant(std::string_view codeBase, std::span<const Hash> tests, bool lessRelevant) {
  Transaction transaction(database_);
  for (const Hash test : tests) {
    database_.run("UPDATE recorded_tests SET less_relevant = ? WHERE code_base = ? AND key = ?", lessRelevant,
                  codeBase, test);
  }
  transaction.commit();
}

}  // namespace saber::store
