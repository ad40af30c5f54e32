#include "reuse/recommend/test_index.h"

#include <fmt/core.h>

#include <set>

#include "core/qualified_names.h"
#include "core/text.h"
#include "core/wire.h"
#include "host/files.h"
#include "reuse/source/name_words.h"
#include "reuse/source/signature.h"
#include "store/cache.h"

namespace saber::reuse {
namespace {

using store::Statement;

// This is part of the file name, so that releases with different formats do not overwrite each other's index.
constexpr int kFormat = 2;

// For each rule there is an index that starts with the columns that it compares: class name (cn), method name
// (mn) and parameter types (pt).
constexpr std::string_view kSchema = R"(
  CREATE TABLE state (revision INTEGER NOT NULL, functions INTEGER NOT NULL);
  CREATE TABLE functions (
    key INTEGER PRIMARY KEY, name TEXT NOT NULL, code_base TEXT NOT NULL, short_name TEXT NOT NULL,
    cn TEXT NOT NULL, mn TEXT NOT NULL, pt TEXT NOT NULL, is_tested INTEGER NOT NULL);
  CREATE INDEX by_name ON functions (short_name);
  CREATE INDEX by_cn_mn ON functions (cn, mn, pt) WHERE is_tested;
  CREATE INDEX by_cn_pt ON functions (cn, pt) WHERE is_tested;
  CREATE INDEX by_mn_pt ON functions (mn, pt) WHERE is_tested;
  CREATE TABLE tests (id INTEGER PRIMARY KEY, name TEXT NOT NULL, file TEXT NOT NULL, line INTEGER, last_run INTEGER);
  CREATE TABLE outlines (digest INTEGER PRIMARY KEY, declarations BLOB NOT NULL);
  CREATE TABLE tested (function INTEGER, rank INTEGER, test INTEGER, PRIMARY KEY (function, rank)) WITHOUT ROWID;
  CREATE TABLE clones (
    function INTEGER, is_detected INTEGER, clone INTEGER, thousandths INTEGER,
    PRIMARY KEY (function, is_detected, clone)) WITHOUT ROWID;
  CREATE TABLE runs (function INTEGER PRIMARY KEY, seed INTEGER NOT NULL);
)";

constexpr std::string_view kFunctionColumns = "SELECT key, name, cn, mn, pt FROM functions";

IndexedFunction functionIn(const Statement& row) {
  const auto text = [&](int column) { return std::string(row.bytes(column)); };
  return {static_cast<Hash>(row.integer(0)), text(1), {text(2), text(3), text(4)}};
}

void addOutline(store::Database& database, const Outline& outline) {
  database.run("REPLACE INTO outlines VALUES (?, ?)", host::digest(outline.source),
               store::Blob{wire::encode(outline.declarations)});
}

void addClone(store::Database& database, const IndexedClone& clone, bool isDetected) {
  database.run("REPLACE INTO clones VALUES (?, ?, ?, ?)", clone.function, isDetected, clone.clone,
               static_cast<std::int64_t>(clone.likeness * 1000));
}

}  // namespace

std::optional<SignatureParts> signaturePartsOf(std::string_view qualifiedName, std::string_view signature,
                                               const std::string& file) {
  const std::optional<Signature> parsed = parseSignature(signature);
  if (!parsed) return std::nullopt;
  const std::string name = withoutTemplateArguments(qualifiedName.empty() ? parsed->name : qualifiedName);
  const auto folded = [](std::string_view part) {
    return part.starts_with("operator") ? std::string(part) : join(wordsOfName(part), "");
  };
  const std::string_view owner = lastPart(qualifierOf(name));
  return SignatureParts{folded(owner.empty() ? std::filesystem::path(file).stem().native() : owner),
                        folded(lastPart(name)), join(parsed->parameters, ",")};
}

TestIndex::TestIndex(const store::Workspace& workspace)
    : file_(workspace.folder() / fmt::format("tests-{}.db", kFormat)),
      revision_(mix(store::revisionOf(workspace), store::currentBuild())) {
  try {
    open();
  } catch (const InputError&) {
    database_.reset();
    std::error_code ignored;
    std::filesystem::remove(file_, ignored);
    open();
  }
}

void TestIndex::open() {
  store::Database::create(file_, kSchema);
  database_.emplace(file_, store::Durability::Eventually);
  isCurrent();
}

bool TestIndex::isCurrent() {
  return Statement(*database_, "SELECT 1 FROM state WHERE revision = ?", revision_).next();
}

void TestIndex::fill(Sources& sources, const KnownTests& tests, std::span<const IndexedClone> clones) {
  const Program& program = sources.program;
  store::Database& database = *database_;
  store::Transaction transaction(database);
  for (const char* table : {"state", "functions", "tests", "outlines", "tested", "clones", "runs"})
    database.execute(fmt::format("DELETE FROM {}", table));
  std::int64_t count = 0;
  for (const FunctionId id : program.functions()) {
    if (tests.isTestCode(id)) continue;
    const Function& function = program.function(id);
    const SignatureParts parts =
        signaturePartsOf(function.name, function.signature, function.file).value_or(SignatureParts{});
    database.run("INSERT INTO functions VALUES (?, ?, ?, ?, ?, ?, ?, ?)", program.key(id), function.name,
                 program.codeBase(id).name, lastPart(function.name), parts.className, parts.name,
                 parts.parameters, tests.byTarget().contains(id));
    ++count;
  }
  std::set<std::string_view> files;
  for (const KnownTest& test : tests.all()) {
    if (files.insert(test.file).second) addOutline(database, sources.outline(test.file));
    database.run("INSERT INTO tests VALUES (?, ?, ?, ?, ?)", &test - tests.all().data(), test.name, test.file,
                 test.line, static_cast<int>(test.lastRun));
  }
  for (const auto& [target, itsTests] : tests.byTarget()) {
    for (std::size_t rank = 0; rank < itsTests.size(); ++rank)
      database.run("INSERT INTO tested VALUES (?, ?, ?)", program.key(target), rank,
                   itsTests[rank] - tests.all().data());
  }
  for (const IndexedClone& clone : clones) addClone(database, clone, true);
  database.run("INSERT INTO state VALUES (?, ?)", revision_, count);
  transaction.commit();
}

std::size_t TestIndex::functionCount() {
  Statement row(*database_, "SELECT functions FROM state");
  return row.next() ? row.integer(0) : 0;
}

std::optional<IndexedFunction> TestIndex::named(std::string_view name) {
  const std::string_view last = name.substr(name.rfind(':') + 1);
  for (const char* condition :
       {"(name = ?2 OR code_base || ':' || name = ?2)", "substr(name, -2 - length(?2)) = '::' || ?2"}) {
    Statement rows(*database_, fmt::format("{} WHERE short_name = ?1 AND {}", kFunctionColumns, condition),
                   last, name);
    if (!rows.next()) continue;
    const IndexedFunction function = functionIn(rows);
    return rows.next() ? std::nullopt : std::optional(function);
  }
  return std::nullopt;
}

std::optional<IndexedFunction> TestIndex::withKey(Hash key) {
  Statement row(*database_, fmt::format("{} WHERE key = ?", kFunctionColumns), key);
  return row.next() ? std::optional(functionIn(row)) : std::nullopt;
}

std::vector<IndexedFunction> TestIndex::matching(const SignatureParts& parts, PartsToMatch match,
                                                 std::size_t most) {
  // Rows come in the order of the index, so that a common name does not need a large sort.
  const char* index = !match.className                  ? "by_mn_pt"
                      : match.parameters && !match.name ? "by_cn_pt"
                                                        : "by_cn_mn";
  const std::string query =
      fmt::format("{} INDEXED BY {} WHERE is_tested{}{}{} LIMIT ?4", kFunctionColumns, index,
                  match.className ? " AND cn = ?1" : "", match.name ? " AND mn = ?2" : "",
                  match.parameters ? " AND pt = ?3" : "");
  std::vector<IndexedFunction> found;
  for (Statement rows(*database_, query, parts.className, parts.name, parts.parameters, most); rows.next();)
    found.push_back(functionIn(rows));
  return found;
}

std::vector<IndexedTest> TestIndex::testsOf(Hash function, std::size_t most) {
  std::vector<IndexedTest> found;
  Statement rows(*database_,
                 "SELECT id, name, file, line, last_run FROM tested JOIN tests ON id = test WHERE function = "
                 "? ORDER BY rank LIMIT ?",
                 function, most);
  while (rows.next()) {
    found.push_back({rows.integer(0), std::string(rows.bytes(1)), std::string(rows.bytes(2)),
                     static_cast<std::uint32_t>(rows.integer(3)), static_cast<LastRun>(rows.integer(4))});
  }
  return found;
}

Outline TestIndex::outline(const std::string& file) {
  std::string source = sourceOfFile(file);
  Statement row(*database_, "SELECT declarations FROM outlines WHERE digest = ?", host::digest(source));
  if (!row.next()) return outlineOf(std::move(source));
  return {.source = std::move(source), .declarations = wire::decode<std::vector<Declaration>>(row.bytes(0))};
}

std::vector<IndexedClone> TestIndex::clonesOf(Hash function) {
  std::vector<IndexedClone> found;
  Statement rows(
      *database_,
      "SELECT clone, max(thousandths) FROM clones WHERE function = ? GROUP BY clone ORDER BY 2 DESC, 1",
      function);
  while (rows.next())
    found.push_back(
        {function, static_cast<Hash>(rows.integer(0)), static_cast<double>(rows.integer(1)) / 1000});
  return found;
}

bool TestIndex::hasRun(Hash function, std::uint64_t seed) {
  return Statement(*database_, "SELECT 1 FROM runs WHERE function = ? AND seed = ?", function, seed).next();
}

void TestIndex::putClones(Hash function, std::uint64_t seed, std::span<const IndexedClone> clones) {
  store::Transaction transaction(*database_);
  database_->run("DELETE FROM clones WHERE function = ? AND NOT is_detected", function);
  for (const IndexedClone& clone : clones) addClone(*database_, clone, false);
  database_->run("REPLACE INTO runs VALUES (?, ?)", function, seed);
  transaction.commit();
}

}  // namespace saber::reuse
