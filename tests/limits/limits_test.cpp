// The refusals that docs/limits.md promises. A file that is too large is sparse here, so reading it by
// mistake would show. Inputs that once took exponential time would now meet the suite's time limit.
#include <elf.h>
#include <gmock/gmock.h>

#include "analysis/scope/comments.h"
#include "analysis/scope/glob.h"
#include "core/tokens.h"
#include "core/value.h"
#include "core/wire.h"
#include "instrument/index/include_finder.h"
#include "tests/end_to_end/harness.h"

namespace saber::testing {
namespace {

using namespace ::testing;

std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

class Limits : public Test {
protected:
  void SetUp() override { project_.write("src/a.c", "int half(int n) { return n / 2; }\n"); }

  void writeSparse(const char* file, std::uint64_t mebibytes, std::string_view start = "") const {
    project_.write(file, start);
    std::filesystem::resize_file(project_.path() / file, (mebibytes << 20U) + 1);
  }

  void expectRefusal(const Words& arguments, const char* cause, const char* cure) const {
    const host::Finished run = project_.saber(arguments);
    EXPECT_EQ(run.status, 2) << cause;
    EXPECT_THAT(run.errors, AllOf(HasSubstr(cause), HasSubstr(cure)));
  }

  Project project_;
};

TEST_F(Limits, OfOptionsAndGlobs) {
  expectRefusal({"recommend", "--signature", std::string(4097, 'f')}, "--signature takes at most 4,096 bytes",
                "shorter");
  expectRefusal({"list", "--exclude", repeated("{a,b}", 11)}, "--exclude takes a glob",
                "at most 1,024 alternatives");
  EXPECT_TRUE(scope::Glob(repeated("{a,b}", 10), "/p").matches("/p/bbbbbbbbbb", "/p"));
  project_.write(".saber.yaml", "\nexclude: '" + repeated("{a,b}", 11) + "'");
  expectRefusal({"list"}, ".saber.yaml:2:", "at most 1,024 alternatives");
}

TEST_F(Limits, OfAConfig) {
  writeSparse(".saber.yaml", 1);
  expectRefusal({"list"}, "larger than 1 MiB, the limit for a config", "check the path");
  project_.write(".saber.yaml", "exclude: " + std::string(100'000, '['));
  expectRefusal({"list"}, ".saber.yaml:1:", "expected a plain value");
}

TEST_F(Limits, OfACompileDatabase) {
  writeSparse("compile_commands.json", 1024);
  expectRefusal({"index", "-p", "."}, "larger than 1,024 MiB", "a part of the project");
  project_.write("compile_commands.json", R"([{"arguments": )" + std::string(100'000, '['));
  expectRefusal({"index", "-p", "."}, "entry 1 nests more than 16 deep", "generate it again");
}

TEST_F(Limits, OfResponseFiles) {
  for (int level = 0; level < 70; ++level) {
    const std::string next = std::to_string(level + 1);
    project_.write("deep" + std::to_string(level), "-DX @deep" + next);
    if (level < 40) project_.write("wide" + std::to_string(level), repeated("@wide" + next + ' ', 2));
  }
  project_.write("deep70", "-DY");
  expectRefusal({"index", "src", "--", "@wide0"}, "wide0 leads to more than 2,000 response files",
                "check what");
  expectRefusal({"index", "src", "--", "@deep0"}, "more than 64 deep", "check what");
  writeSparse("large", 64);
  expectRefusal({"index", "src", "--", "@large"}, "larger than 64 MiB", "check what");
  EXPECT_EQ(project_.saber({"index", "src", "--", "@deep7"}).status, 0);

  const host::Finished built = project_.shell("saber build -- saber-cc @deep0 -c src/a.c 2>&1; ls a.o");
  EXPECT_THAT(built.output, AllOf(HasSubstr("more than 64 deep"), EndsWith("a.o\n")))
      << "clang has no such limit";
}

TEST_F(Limits, OfProfiles) {
  project_.output({"index", "src"});
  const auto expectRefusalOf = [&](const std::string& call, const char* cause, const char* cure) {
    project_.write("p.xml",
                   R"(<profiles format="1"><recording codebase="src"><test name="t"><call function="half">)" +
                       call + "</call></test></recording></profiles>");
    expectRefusal({"profiles", "import", "p.xml"}, cause, cure);
  };
  expectRefusalOf(
      R"(<input name="n">)" + repeated("<list>", 100'000) + repeated("</list>", 100'000) + "</input>",
      "nest more than 200 deep", "one <list>");
  expectRefusalOf("<before>" + repeated(R"(<block size="16777216"/>)", 5) + "</before>", "exceed 64 MiB",
                  "remove this call");
  writeSparse("p.xml", 1024);
  expectRefusal({"profiles", "import", "p.xml"}, "larger than 1,024 MiB", "split it");
}

TEST_F(Limits, OfABaseline) {
  project_.write("b.json", std::string(100'000, '['));
  expectRefusal({"detect", "src", "--baseline", "b.json"}, "nests more than 16 deep", "--write-baseline");
  writeSparse("b.json", 256);
  expectRefusal({"detect", "src", "--baseline", "b.json"}, "larger than 256 MiB", "check the path");
  expectRefusal({"detect", "src", "--baseline", "/dev/zero"}, "larger than 256 MiB", "check the path");
}

TEST_F(Limits, OfBinaries) {
  const auto elfOf = [](std::uint64_t sectionSize, std::uint16_t count) {
    const Elf64_Ehdr header{
        .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
        .e_shoff = sizeof(Elf64_Ehdr),
        .e_shnum = count};
    const Elf64_Shdr section{.sh_type = SHT_DYNAMIC, .sh_size = sectionSize};
    return std::string(reinterpret_cast<const char*>(&header), sizeof header) +
           repeated({reinterpret_cast<const char*>(&section), sizeof section}, count);
  };
  writeSparse("large.o", 513, elfOf(513 << 20, 1));
  expectRefusal({"index", "large.o"}, "larger than 512 MiB", "split its source");
  project_.write("overlapping.o", elfOf(3'000'000, 60'000));
  expectRefusal({"index", "overlapping.o"}, "is damaged", "build it again");
  ASSERT_TRUE(project_.shell("clang-19 -c src/a.c && ar rcT thin.a a.o && rm a.o && mkfifo a.o").succeeded());
  expectRefusal({"index", "thin.a"}, "a.o is not a plain file", "build it again");
}

TEST_F(Limits, ASourceThatIsTooLargeCostsOnlyItself) {
  writeSparse("src/table.c", 256);
  EXPECT_THAT(project_.shell("saber index src 2>&1").output,
              AllOf(HasSubstr("1 function"), HasSubstr("table.c"), HasSubstr("larger than 256 MiB")));
}

TEST_F(Limits, HeadersBehindLinksToTheirOwnFolderAreFollowedOnce) {
  project_.write("src/a.h", "#include \"x/a.h\"\n#include \"y/a.h\"\n");
  for (const char* link : {"src/x", "src/y"}) std::filesystem::create_symlink(".", project_.path() / link);
  EXPECT_THAT(instrument::IncludeFinder().find(project_.path() / "src/a.h").headers, SizeIs(Le(4)));
}

TEST(Limit, OfWhatACommandPrints) {
  const host::Finished run = host::run({.arguments = {"sh", "-c", "echo first; head -c 100M /dev/zero"},
                                        .timeLimit = std::chrono::minutes(10)});
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.output.size(), 64U << 20U);
  EXPECT_TRUE(run.output.starts_with("first\n"));
}

TEST(Limit, OfAMessagesNesting) {
  const auto nested = [](std::size_t depth) {
    return repeated({"\4\0\0\1", 4}, depth) + std::string(4, '\0');
  };
  EXPECT_EQ(weight(wire::decode<Value>(nested(1000))), 1001U);
  EXPECT_THROW(wire::decode<Value>(nested(100'000)), wire::Malformed);
}

TEST(NoLimit, IsNeededOnTheWildcardsOfAGlob) {
  const std::string path = "/p/" + repeated("a/", 200);
  const scope::Glob glob(repeated("**/a/", 50) + "b", "/p");
  EXPECT_FALSE(glob.matches(path + "c", "/p"));
  EXPECT_TRUE(glob.matches(path + "b", "/p"));
}

TEST(NoLimit, IsNeededOnWhatASourceRepeats) {
  EXPECT_THAT(wordsUsedIn(std::string(200'000, '#') + " word"), ElementsAre("word"));
  EXPECT_THAT(scope::commentsIn(repeated("R\"(", 200'000)).lines, IsEmpty());
}

}  // namespace
}  // namespace saber::testing
