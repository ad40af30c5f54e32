// The file system in memory must behave like a real one, and never touch the real one.
#include "runtime/guards/files.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <filesystem>
#include <fstream>
#include <map>

#include "tests/guards/guarded.h"

namespace saber::testing {
namespace {

namespace fs = std::filesystem;
using Changes = std::map<std::string, std::optional<std::string>>;

class Files : public Guarded, public guards::FileSource {
protected:
  void SetUp() override {
    Guarded::SetUp();
    guards::useFiles(*this);
  }

  std::optional<std::string_view> contentsOf(std::string_view path) override {
    EXPECT_EQ(++asked[std::string(path)], 1) << path;
    const auto file = initial.find(std::string(path));
    return file != initial.end() ? std::optional<std::string_view>(file->second) : std::nullopt;
  }

  static Changes changes() {
    Changes all;
    guards::forEachChangedFile([&](std::string_view path, std::optional<std::string_view> contents) {
      all.emplace(path, contents);
    });
    return all;
  }

  static std::string readAll(std::FILE* file) {
    auto* text = reinterpret_cast<char*>(guards::allocate(100));
    return {text, call<std::size_t>("fread", text, 1L, 100L, file)};
  }

  static std::FILE* open(const char* path, const char* mode) { return call<std::FILE*>("fopen", path, mode); }

  // The errno of a call that must return -1.
  template <class... Arguments>
  static int errorOf(const char* symbol, Arguments... arguments) {
    EXPECT_EQ(call<int>(symbol, arguments...), -1) << symbol;
    int error = 0;
    guards::run([&] { error = errno; });
    return error;
  }

  std::map<std::string, std::string> initial;
  std::map<std::string, int> asked;
};

TEST_F(Files, ComeFromTheSource) {
  initial = {{"etc/a.conf", "one"}};
  call("printf", "no file");
  EXPECT_FALSE(guards::filesWereUsed());
  EXPECT_EQ(readAll(open("etc/a.conf", "r")), "one");
  EXPECT_EQ(readAll(open("./etc//b/../a.conf", "rb")), "one");
  EXPECT_EQ(readAll(open(call<char*>("realpath", "etc/a.conf", nullptr), "r")), "one");
  EXPECT_EQ(errorOf("open", "missing", O_RDONLY), ENOENT);
  EXPECT_EQ(errorOf("open", "missing/new", O_WRONLY | O_CREAT, 0600), ENOENT);
  EXPECT_EQ(errorOf("open", "etc/a.conf/x", O_RDONLY), ENOTDIR);
  EXPECT_EQ(errorOf("open", "etc/a.conf", O_WRONLY | O_CREAT | O_EXCL, 0600), EEXIST);
  EXPECT_EQ(errorOf("open", "etc", O_WRONLY), EISDIR);
  EXPECT_TRUE(guards::filesWereUsed());
  EXPECT_EQ(changes(), Changes());
}

TEST_F(Files, AreWrittenInEachMode) {
  initial = {{"append", "12"}, {"edit", "abcd"}, {"replace", "old"}};
  call("fputs", "3", open("append", "a"));
  call("fputs", "x", open("replace", "w"));
  std::FILE* edit = open("edit", "r+");
  call("fgetc", edit);
  call("fputc", 'B', edit);
  call("fseek", edit, 1L, SEEK_END);
  call("fputc", '!', edit);
  EXPECT_EQ(call("ftell", edit), 6);
  std::FILE* readOnly = open("edit", "r");
  EXPECT_EQ(call<int>("fputc", 'x', readOnly), EOF);
  EXPECT_EQ(call<int>("ferror", readOnly), 1);
  call("fputs", "dropped", open("/dev/null", "w"));
  EXPECT_EQ(changes(), (Changes{{"append", "123"}, {"edit", std::string("aBcd\0!", 6)}, {"replace", "x"}}));

  guards::begin({});
  EXPECT_FALSE(guards::filesWereUsed());
  EXPECT_EQ(changes(), Changes());
}

TEST_F(Files, AreRenamedAndRemoved) {
  initial = {{"a", "1"}, {"b", "2"}, {"tree", "leaf\n"}, {"tree/leaf", "3"}};
  EXPECT_EQ(call<int>("mkdir", "new", 0700), 0);
  EXPECT_EQ(call<int>("rename", "a", "new/a"), 0);
  EXPECT_EQ(errorOf("rmdir", "new"), ENOTEMPTY);
  EXPECT_EQ(errorOf("rename", "new", "new/inner"), EINVAL);
  EXPECT_EQ(errorOf("link", "b", "new/b/"), ENOENT);
  EXPECT_EQ(call<int>("unlink", "b"), 0);
  EXPECT_EQ(errorOf("access", "b", F_OK), ENOENT);
  EXPECT_EQ(call<int>("rename", "tree/", "moved"), 0);
  char* temporary = textInArena("/tmp/XXXXXX");
  call("write", call<int>("mkstemp", temporary), "x", 1L);
  EXPECT_EQ(call<int>("remove", temporary), 0);
  EXPECT_EQ(changes(), (Changes{{"a", {}},
                                {"b", {}},
                                {"moved/", ""},
                                {"moved/leaf", "3"},
                                {"new/", ""},
                                {"new/a", "1"},
                                {"tree", {}},
                                {"tree/leaf", {}}}));
}

TEST_F(Files, AreListed) {
  initial = {{"d", "b\ngone\n..\na"}, {"d/a", ""}, {"d/b", ""}};
  DIR* directory = call<DIR*>("opendir", "d");
  call("chdir", "d");
  call("creat", "c", 0600);
  std::string names;
  while (const dirent* entry = call<dirent*>("readdir", directory)) names += entry->d_name + std::string(" ");
  EXPECT_EQ(names, ". .. a b c ");
  EXPECT_EQ(call<int>("closedir", directory), 0);
  EXPECT_EQ(outcomeOfCall("readdir", directory), "reads out of bounds");
}

TEST_F(Files, IncludeDescriptorsThatTheCallDidNotOpen) {
  initial = {{"descriptor 3", "request"}};
  auto* text = reinterpret_cast<char*>(guards::allocate(8));
  EXPECT_NE(call<int>("creat", "/dev/null", 0600), 3);
  EXPECT_EQ(call("pread", 3, text, 2L, 5L), 2);
  EXPECT_STREQ(text, "st");
  EXPECT_EQ(call("read", 3, text, 7L), 7);
  call("dprintf", call<int>("dup", 3), "reply %d", 1);
  EXPECT_EQ(call<int>("close", 3), 0);
  EXPECT_EQ(errorOf("close", 3), EBADF);
  EXPECT_EQ(errorOf("write", 4, text, 1L), EBADF);
  EXPECT_EQ(changes(), (Changes{{"descriptor 3", "reply 1"}}));
}

TEST_F(Files, ReplaceTheStandardStreams) {
  call("puts", "before");
  std::FILE* out = *model<std::FILE*>("stdout");
  EXPECT_EQ(call<std::FILE*>("freopen", "log", "w", out), out);
  call("puts", "after");
  EXPECT_EQ(call<int>("fclose", out), 0);
  EXPECT_EQ(call<int>("puts", "closed"), EOF);
  EXPECT_EQ(guards::printed(), "before\n");
  EXPECT_EQ(changes(), (Changes{{"log", "after\n"}}));
}

TEST_F(Files, TakeBackAnyCharacter) {
  std::FILE* file = guards::openFile("abc");
  call("fgetc", file);
  for (const char character : {'x', 'y'}) EXPECT_EQ(call<int>("ungetc", character, file), character);
  EXPECT_EQ(readAll(file), "yxbc");
  call("rewind", file);
  EXPECT_EQ(readAll(file), "abc");
}

TEST_F(Files, OfTheWorkerCanBeRewritten) {
  std::FILE* file = guards::openFile("");
  call("fputs", "0 items", file);
  call("fseek", file, 0L, SEEK_SET);
  call("fputc", '2', file);
  EXPECT_EQ(guards::writtenTo(file), "2 items");
}

TEST_F(Files, CanBeBuffers) {
  char* buffer = bytesInArena("....");
  std::FILE* file = call<std::FILE*>("fmemopen", buffer, 4L, "w+");
  call("fputs", "ab", file);
  EXPECT_STREQ(buffer, "ab");
  EXPECT_EQ(call<int>("fputs", "cde", file), EOF);
  EXPECT_EQ(readAll(call<std::FILE*>("fmemopen", buffer, 4L, "r")), "abcd");

  auto* text = inArena<char*>();
  auto* size = inArena<std::size_t>();
  file = call<std::FILE*>("open_memstream", text, size);
  call("fprintf", file, "%d", 123);
  call("fclose", file);
  EXPECT_STREQ(*text, "123");
  EXPECT_EQ(*size, 3U);
  EXPECT_FALSE(guards::filesWereUsed());
}

TEST_F(Files, HaveALimitedSize) {
  const int descriptor = call<int>("creat", "big", 0600);
  EXPECT_EQ(outcomeOfCall("pwrite", descriptor, "x", 1L, LONG_MAX), "prints too much");
  EXPECT_EQ(outcomeOfCall("ftruncate", descriptor, 1L << 40), "prints too much");
}

TEST_F(Files, ServeTheStandardLibrary) {
  initial = {{"in", "20 22"}};
  confined([] {
    int entries = 0;
    std::uintmax_t size = 0;
    EXPECT_EQ(outcomeOf([&] {
                int left = 0;
                int right = 0;
                std::ifstream("in") >> left >> right;
                fs::create_directories("out/deep");
                std::ofstream("out/sum") << left + right;
                fs::copy_file("out/sum", "out/deep/copy");
                size = fs::file_size("out/deep/copy");
                for ([[maybe_unused]] const auto& entry : fs::recursive_directory_iterator("out")) ++entries;
                fs::rename("out/deep/copy", "kept");
                fs::remove_all("out");
              }),
              "returns");
    EXPECT_EQ(size, 2U);
    EXPECT_EQ(entries, 3);
    EXPECT_EQ(changes().at("kept"), "42");
    EXPECT_EQ(changes().count("out/sum"), 0U);
  });
}

TEST_F(Files, CannotBeChangedWithoutASource) {
  for (const char* symbol :
       {"unlink", "remove", "rmdir", "mkdir", "rename", "truncate", "mkstemp", "tmpfile"}) {
    guards::begin({});
    EXPECT_EQ(outcomeOfCall(symbol, "a", "b"), "calls " + std::string(symbol) + ", which is not allowed");
    EXPECT_TRUE(guards::filesWereUsed());
  }
  EXPECT_EQ(outcomeOfCall("fopen", "a", "a"), "calls fopen other than to read a file, which is not allowed");
  EXPECT_EQ(outcomeOfCall("close", STDOUT_FILENO), "calls close, which is not allowed");
  EXPECT_EQ(outcomeOf([] { std::ifstream("a").get(); }), "returns");
  EXPECT_TRUE(asked.empty());
}

// This runs without the seccomp filter, which would otherwise hide a real system call.
TEST_F(Files, AreNeverReal) {
  std::string folder = ::testing::TempDir() + "saber-files-XXXXXX";
  ASSERT_NE(mkdtemp(folder.data()), nullptr);
  const char* real = textInArena((folder + "/real").c_str());
  const char* made = textInArena((folder + "/made").c_str());
  std::ofstream(real) << "real";

  EXPECT_EQ(open(real, "r"), nullptr);
  EXPECT_EQ(errorOf("unlink", real), ENOENT);
  call("fputs", "changed", open(real, "w"));
  EXPECT_EQ(outcomeOf([&] { std::ofstream(made) << 1, fs::remove(real), fs::create_directory(real); }),
            "returns");
  EXPECT_EQ(outcomeOf([&] { fs::create_symlink(real, made); }), "calls symlink, which is not allowed");

  std::string contents;
  std::ifstream(real) >> contents;
  EXPECT_EQ(contents, "real");
  EXPECT_EQ(fs::remove_all(folder), 2U);
}

}  // namespace
}  // namespace saber::testing
