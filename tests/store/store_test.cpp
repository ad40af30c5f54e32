#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>

#include "core/wire.h"
#include "host/files.h"
#include "host/parallel.h"
#include "store/archive.h"
#include "store/cache.h"
#include "store/database.h"
#include "store/folder_cache.h"
#include "store/origin.h"
#include "store/recordings.h"
#include "store/workspace.h"
#include "tests/support/source_tree.h"

namespace saber::store {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;

CodeBase codeBaseNamed(std::string name, Hash digest = ~Hash{0}) {
  const Function function{
      .symbol = "f", .name = "ns::f", .line = 3, .constants = {.integers = {-1}, .reals = {0.5}}};
  return {.name = std::move(name),
          .root = "/project",
          .units = {{.source = "/project/a.c",
                     .digest = digest,
                     .types = {{.name = "void"}},
                     .functions = {function}}},
          .failures = {{"/project/b.c", "caf\xE9"}}};
}

class Store : public ::testing::Test {
protected:
  Workspace open() const { return {folder_, Opening::CreateIfMissing}; }
  fs::path file() const { return folder_ / "workspace.db"; }

  host::ScratchFolder scratch_;
  fs::path folder_ = scratch_ / "work space";
};

TEST_F(Store, KeepsCodeBasesInOrderOfName) {
  open().put(codeBaseNamed("b"));
  open().put(codeBaseNamed("a'; DROP TABLE code_bases; --", 1));
  open().put(codeBaseNamed("b", 2));
  EXPECT_EQ(
      wire::encode(open().codeBases()),
      wire::encode(std::vector{codeBaseNamed("a'; DROP TABLE code_bases; --", 1), codeBaseNamed("b", 2)}));
  EXPECT_FALSE(open().codeBase("c"));
}

TEST_F(Store, RemovingACodeBaseFreesOnlyItsOwnBitcode) {
  Workspace workspace = open();
  workspace.putBitcode(~Hash{0}, std::string("a\0b", 3));
  workspace.put(codeBaseNamed("a"));
  workspace.put(codeBaseNamed("b"));
  workspace.putBuildOutputs("a", {"/a.o"});
  EXPECT_TRUE(workspace.remove("a"));
  EXPECT_FALSE(workspace.remove("a"));
  EXPECT_THAT(workspace.buildOutputs("a"), IsEmpty());
  EXPECT_EQ(workspace.bitcode(~Hash{0}), std::string("a\0b", 3));
  workspace.remove("b");
  EXPECT_FALSE(workspace.hasBitcode(~Hash{0}));
}

TEST_F(Store, DropsUnusedBitcodeOnlyOnceItIsOld) {
  Workspace workspace = open();
  workspace.putBitcode(1, "used");
  workspace.putBitcode(2, "old");
  workspace.database().run("UPDATE bitcode SET stored_at = 0");
  workspace.putBitcode(3, "being indexed");
  workspace.put(codeBaseNamed("a", 1));
  EXPECT_TRUE(workspace.hasBitcode(1));
  EXPECT_FALSE(workspace.hasBitcode(2));
  EXPECT_TRUE(workspace.hasBitcode(3));
}

TEST_F(Store, KeepsTheLastResult) {
  EXPECT_FALSE(open().savedResult());
  open().saveResult("first");
  open().saveResult("");
  EXPECT_EQ(open().savedResult(), "");
}

TEST_F(Store, AMissingWorkspaceIsNotMade) {
  EXPECT_THAT([&] { Workspace(folder_, Opening::MustExist); },
              ThrowsMessage<InputError>(HasSubstr("saber index")));
  EXPECT_FALSE(fs::exists(folder_));
}

TEST_F(Store, RefusesANewerFormatUntouched) {
  open().database().execute("PRAGMA user_version = 3");
  const std::string before = host::readFile(file());
  EXPECT_THAT([&] { open(); }, ThrowsMessage<InputError>(AllOf(HasSubstr(file()), HasSubstr("format 3"))));
  EXPECT_EQ(host::readFile(file()), before);
}

TEST_F(Store, RefusesADamagedFileUntouched) {
  open().put(codeBaseNamed("a"));
  const std::string whole = host::readFile(file());
  for (const std::string& bytes :
       {std::string(), std::string(5000, 'x'), whole.substr(0, whole.size() / 2)}) {
    host::writeFile(file(), bytes);
    EXPECT_THAT([&] { open(); }, ThrowsMessage<Damaged>(HasSubstr(file())));
    EXPECT_EQ(host::readFile(file()), bytes);
  }
}

TEST_F(Store, NoticesAChangedByte) {
  open().put(codeBaseNamed("a"));
  open().putBitcode(1, "bitcode ns::f");
  open().saveResult("result ns::f");
  std::string bytes = host::readFile(file());
  for (std::size_t at = 0; (at = bytes.find("ns::f", at)) != std::string::npos;) bytes[at] = 'N';
  host::writeFile(file(), bytes);
  EXPECT_THAT([&] { open().codeBases(); }, ThrowsMessage<Damaged>(HasSubstr("code base 'a'")));
  EXPECT_THROW(open().bitcode(1), Damaged);
  EXPECT_THROW(open().savedResult(), Damaged);

  open().put(codeBaseNamed("a"));
  EXPECT_TRUE(open().codeBase("a"));
}

TEST_F(Store, OpensAWorkspaceOfFormatOne) {
  fs::create_directories(folder_);
  Database::create(file(), host::readFile(testing::sourceTree() / "tests/store/format-1.sql"));
  EXPECT_EQ(wire::encode(open().codeBases()), wire::encode(std::vector{codeBaseNamed("a", 1)}));
  EXPECT_EQ(open().bitcode(1), "bitcode");
}

// Every stored member has a value of its own.
Recording frozenRecording() {
  const RecordedTest test{"Suite.Name",        "out/tests", Framework::GoogleTest,
                          TestOutcome::Failed, true,        {7, ~Hash{0}}};
  const Image before{
      .roots = {{1, 0, 2}},
      .blocks = {{24, {}, {{3, 5, "ab", 0x0f}}, {{8, LinkKind::Block, 1, 3}, {16, LinkKind::Symbol, 0, 16}}},
                 {4, {"counter", "a.c"}, {{0, 4, "\xff"}}, {}}},
      .symbols = {{"_ZTV1A", "b.cpp"}}};
  const Image after{.roots = {{2, 0, 0}}, .blocks = {{8, {}, {}, {{0, LinkKind::Unknown}}}}};
  const Value written = Value::record({Value::real(0.5), Value::text("x"), Value::natural(~Hash{0}), {}});
  return {"a",
          {{"ctest", "-R", "x"}, "/project", {{"NAME", "value"}}, 1234},
          {test},
          {{7, test.key(), 3, true, before, after},
           {7, test.key(), 300, false, {}, {}, true, {{"p", written}}, {{"return", Value::integer(-1)}}}}};
}

TEST_F(Store, ReadsRecordingsOfFormatOne) {
  const fs::path frozen = testing::sourceTree() / "tests/store";
  fs::create_directories(folder_);
  Database::create(file(),
                   host::readFile(frozen / "format-1.sql") + host::readFile(frozen / "recordings-1.sql"));
  const Workspace workspace = open();
  const Recordings recordings(workspace);
  const Recording expected = frozenRecording();
  EXPECT_TRUE(recordings.all() == std::vector{expected});
  EXPECT_TRUE(recordings.calls(7, recordings.tests("a")) == expected.calls);
  EXPECT_TRUE(recordings.commandOf("a", expected.tests[0].key()) == expected.command);
}

// So a workspace that is written with a newer Boost opens with an older one.
TEST_F(Store, WritesTheBytesThatTheOldestBoostWrote) {
  const std::string frozen = host::readFile(testing::sourceTree() / "tests/store/recordings-1.sql");
  std::string hexadecimal;
  for (const unsigned char byte : pack(frozenRecording().tests[0]))
    hexadecimal += fmt::format("{:02X}", byte);
  EXPECT_THAT(frozen, HasSubstr("X'" + hexadecimal + "'"));
}

TEST_F(Store, OpensAWorkspaceOfANewerBoost) {
  fs::create_directories(folder_);
  Database::create(file(), host::readFile(testing::sourceTree() / "tests/store/boost-1.83.sql"));
  const Workspace workspace = open();
  const Unit unit = workspace.codeBase("project").value().units.at(0);
  EXPECT_THAT(unit.functions, Contains(Field(&Function::name, "doubled")));
  EXPECT_EQ(originOf(workspace, "project").value().root, "/project");
  const Recording recording = Recordings(workspace).all().at(0);
  EXPECT_THAT(recording.command.arguments, ElementsAre("./tests"));
  EXPECT_THAT(recording.tests, ElementsAre(Field(&RecordedTest::outcome, TestOutcome::Passed)));
  EXPECT_FALSE(recording.calls.empty());
}

TEST_F(Store, SeveralConnectionsMayMakeAndFillOneWorkspace) {
  host::forEach(4, 4, [&](std::size_t item, unsigned) {
    Workspace workspace = open();
    for (Hash key = 0; key < 50; ++key) workspace.cache(CacheKind::Study, key * 4 + item, "study");
    workspace.putBitcode(item, "bitcode");
    workspace.put(codeBaseNamed(std::to_string(item), item));
  });
  const Workspace workspace = open();
  EXPECT_THAT(workspace.codeBaseNames(), ElementsAre("0", "1", "2", "3"));
  for (Hash key = 0; key < 200; ++key) EXPECT_EQ(workspace.cached(CacheKind::Study, key), "study");
}

TEST_F(Store, AFullDiskLosesNothing) {
  open().put(codeBaseNamed("a", 1));
  CodeBase large = codeBaseNamed("a", 2);
  large.root.assign(2 << 20, 'x');
  {
    Workspace workspace = open();
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit small{1 << 20, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    EXPECT_THAT([&] { workspace.put(large); }, ThrowsMessage<InputError>(HasSubstr("free space")));
    EXPECT_NO_THROW(workspace.cache(CacheKind::Object, 1, large.root));
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
  }
  EXPECT_EQ(open().codeBase("a")->units.at(0).digest, 1U);
}

TEST_F(Store, ATransactionInsideAnotherIsUndoneWithIt) {
  const host::ScratchFolder scratch;
  Workspace workspace(scratch / "w", Opening::CreateIfMissing);
  {
    const Transaction outer(workspace.database());
    workspace.put({.name = "app"});
    EXPECT_EQ(workspace.codeBaseNames().size(), 1U);
  }
  EXPECT_TRUE(workspace.codeBaseNames().empty());
}

TEST_F(Store, ATransactionIsUndoneUnlessCommitted) {
  Workspace workspace = open();
  workspace.put(codeBaseNamed("a"));
  {
    const Transaction transaction(workspace.database());
    EXPECT_EQ(workspace.database().run("DELETE FROM code_bases"), 1);
  }
  EXPECT_THAT(workspace.codeBaseNames(), ElementsAre("a"));
}

TEST_F(Store, CacheEntriesBelongToAKindAndABuild) {
  const fs::path cache = scratch_ / "cache.db";
  Cache(cache, 1).put(CacheKind::Study, 7, "study");
  EXPECT_EQ(Cache(cache, 1).find(CacheKind::Study, 7), "study");
  EXPECT_FALSE(Cache(cache, 1).find(CacheKind::Object, 7));
  EXPECT_FALSE(Cache(cache, 2).find(CacheKind::Study, 7));
  EXPECT_FALSE(Cache(cache, 1).find(CacheKind::Study, 7)) << "the other build should have dropped it";
}

TEST_F(Store, ADamagedCacheIsAMissAndMendsItself) {
  open().cache(CacheKind::Study, 7, "a study");
  std::string changed = host::readFile(folder_ / "cache.db");
  changed.at(changed.find("a study")) = 'A';
  for (const std::string& bytes : {changed, std::string(), std::string(5000, 'x')}) {
    host::writeFile(folder_ / "cache.db", bytes);
    Workspace workspace = open();
    EXPECT_FALSE(workspace.cached(CacheKind::Study, 7));
    workspace.cache(CacheKind::Study, 7, "again");
    EXPECT_EQ(workspace.cached(CacheKind::Study, 7), "again");
  }
}

TEST_F(Store, AReaderOfAFolderCacheSeesOnlyWholeEntries) {
  const FolderCache cache(scratch_.path(), 1, FailedWrite::Throws);
  const auto entryOf = [](std::size_t writer) {
    return std::string(100'000, static_cast<char>('a' + writer % 26));
  };
  host::forEach(64, 8, [&](std::size_t writer, unsigned /*lane*/) {
    cache.put(CacheKind::Study, 7, entryOf(writer));
    const std::string found = cache.find(CacheKind::Study, 7).value_or("a");
    EXPECT_TRUE(found == entryOf(found.front() - 'a'));
  });
  const auto isFile = [](const fs::directory_entry& entry) { return entry.is_regular_file(); };
  EXPECT_EQ(std::count_if(fs::recursive_directory_iterator(scratch_.path()), {}, isFile), 1);
  EXPECT_FALSE(cache.find(CacheKind::Object, 7));
  EXPECT_FALSE(FolderCache(scratch_.path(), 2, FailedWrite::Throws).find(CacheKind::Study, 7));
}

struct Mixture {
  std::vector<std::optional<int>> optionals;
  std::vector<std::variant<std::monostate, int, std::string>> variants;
  std::array<double, 2> reals{};

  bool operator==(const Mixture&) const = default;
  SABER_SERIALIZE(optionals, variants, reals)
};

TEST(Archive, RoundTripsAndRefusesAnyCut) {
  const Mixture mixture{{std::nullopt, 0}, {std::monostate(), 4, "text"}, {0.5, -1}};
  const std::string packed = pack(mixture);
  EXPECT_EQ(unpack<Mixture>(packed), mixture);
  for (std::size_t size = 0; size < packed.size(); ++size)
    EXPECT_FALSE(unpack<Mixture>(packed.substr(0, size)));
}

}  // namespace
}  // namespace saber::store
