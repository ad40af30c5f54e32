#include "store/recordings.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/wire.h"
#include "store/archive.h"
#include "store/database.h"

namespace saber::store {
namespace {

// A row of `recorded_calls` holds all of one recording's calls of one function. Calls from a test that a
// later recording has replaced stay in the row, and are ignored on reading.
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

// Calls consist of many small objects, which Boost's archives make five times as large and slow. So they are
// stored in the wire encoding, after this format number. tests/store/recordings-1.sql fixes those bytes:
// raise the number when they change.
constexpr unsigned kCallsFormat = 1;

std::string packCalls(std::span<const RecordedCall> calls) {
  wire::Writer writer;
  writer & kCallsFormat;
  for (const RecordedCall& call : calls) writer & call;
  return withChecksum(writer.take());
}

std::optional<std::vector<RecordedCall>> unpackCalls(std::string_view stored) {
  const auto bytes = verified(stored);
  if (!bytes) return std::nullopt;
  wire::Reader reader(*bytes);
  unsigned format = 0;
  reader & format;
  if (format != kCallsFormat) return std::nullopt;
  std::vector<RecordedCall> calls;
  while (!reader.atEnd()) reader & calls.emplace_back();
  return calls;
}

Hash idOf(const Recording& recording) {
  Hash id = hashText(recording.command.directory, hashText(recording.codeBase));
  for (const std::string& argument : recording.command.arguments) id = hashText(argument, id);
  if (recording.command.arguments.empty()) {
    for (const RecordedTest& test : recording.tests) id = mix(id, test.key());
  }
  return id;
}

template <class T>
T required(std::optional<T> value, const Database& database) {
  if (!value) {
    throw Damaged(
        fmt::format("recorded tests in {} are damaged, or of a newer saber; run `saber record` again",
                    database.file().string()));
  }
  return std::move(*value);
}

// The rows must have the columns `data, less_relevant`.
std::vector<RecordedTest> readTests(Statement&& rows, const Database& database) {
  std::vector<RecordedTest> tests;
  while (rows.next()) {
    tests.push_back(required(unpack<RecordedTest>(rows.bytes(0)), database));
    tests.back().lessRelevant = rows.integer(1) != 0;
  }
  sortTests(tests);
  return tests;
}

// The rows must have the columns `data, recording`.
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
    for (RecordedCall& call : required(unpackCalls(rows.bytes(0)), database)) {
      if (current.contains(call.test) && known.contains(call.test)) calls.push_back(std::move(call));
    }
  }
  sortCalls(calls, tests);
  return calls;
}

}  // namespace

bool Recordings::exist() const {
  return database_.hasTable("recordings");
}

void Recordings::put(std::span<const Recording> recordings) {
  Transaction transaction(database_);
  database_.execute(kSchema);
  std::map<std::string, std::set<Hash>> marked;  // by code base
  for (Statement rows(database_, "SELECT code_base, key FROM recorded_tests WHERE less_relevant");
       rows.next();)
    marked[std::string(rows.bytes(0))].insert(rows.integer(1));
  for (const Recording& recording : recordings) removeEarlierRuns(recording);
  for (const Recording& recording : recordings) add(recording, marked[recording.codeBase]);
  database_.run("DELETE FROM recordings WHERE id NOT IN (SELECT recording FROM recorded_tests)");
  transaction.commit();
}

void Recordings::replaceAll(std::span<const Recording> recordings) {
  if (!exist() && recordings.empty()) return;
  Transaction transaction(database_);
  if (exist()) database_.run("DELETE FROM recordings");
  put(recordings);
  transaction.commit();
}

void Recordings::removeEarlierRuns(const Recording& recording) {
  const TestCommand& command = recording.command;
  std::vector<Hash> earlier{idOf(recording)};
  for (Statement rows(database_, "SELECT id, command FROM recordings WHERE code_base = ?",
                      recording.codeBase);
       !command.arguments.empty() && rows.next();) {
    const auto stored = unpack<TestCommand>(rows.bytes(1));
    if (stored && stored->arguments == command.arguments && stored->directory == command.directory)
      earlier.push_back(rows.integer(0));
  }
  for (const Hash id : earlier) database_.run("DELETE FROM recordings WHERE id = ?", id);
}

void Recordings::add(const Recording& recording, const std::set<Hash>& lessRelevant) {
  // Commands that differed only in a secret have the same id once the secret is hidden, so look for a free
  // id.
  Hash id = idOf(recording);
  while (Statement(database_, "SELECT 1 FROM recordings WHERE id = ?", id).next()) ++id;
  database_.run("INSERT INTO recordings VALUES (?, ?, ?)", id, recording.codeBase,
                Blob{pack(recording.command)});
  for (const RecordedTest& test : recording.tests) {
    database_.run("REPLACE INTO recorded_tests VALUES (?, ?, ?, ?, ?)", recording.codeBase, test.key(), id,
                  test.lessRelevant || lessRelevant.contains(test.key()), Blob{pack(test)});
  }
  const auto& calls = recording.calls;
  for (auto first = calls.begin(); first != calls.end();) {
    const auto last = std::find_if(
        first, calls.end(), [&](const RecordedCall& call) { return call.function != first->function; });
    database_.run("INSERT INTO recorded_calls VALUES (?, ?, ?)", first->function, id,
                  Blob{packCalls({first, last})});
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
  return row.next() ? required(unpack<TestCommand>(row.bytes(0)), database_) : TestCommand{};
}

// While the statement is open, changes by other processes stay invisible, so all visits see one snapshot.
void Recordings::forEachId(FunctionRef<void(std::int64_t)> visit) const {
  if (!exist()) return;
  for (Statement rows(database_, "SELECT id FROM recordings ORDER BY code_base, id"); rows.next();)
    visit(rows.integer(0));
}

Recording Recordings::read(std::int64_t id) const {
  Statement row(database_, "SELECT code_base, command FROM recordings WHERE id = ?", id);
  row.next();
  Recording recording{std::string(row.bytes(0)), required(unpack<TestCommand>(row.bytes(1)), database_)};
  recording.tests = readTests(
      Statement(database_, "SELECT data, less_relevant FROM recorded_tests WHERE recording = ?", id),
      database_);
  recording.calls =
      readCalls(Statement(database_, "SELECT data, recording FROM recorded_calls WHERE recording = ?", id),
                database_, recording.tests);
  return recording;
}

std::vector<Recording> Recordings::all() const {
  std::vector<Recording> recordings;
  forEachId([&](std::int64_t id) { recordings.push_back(read(id)); });
  return recordings;
}

std::vector<Recording> Recordings::undamaged() const {
  std::vector<Recording> recordings;
  forEachId([&](std::int64_t id) {
    try {
      recordings.push_back(read(id));
    } catch (const Damaged&) {
      // The others can still be read.
    }
  });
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
