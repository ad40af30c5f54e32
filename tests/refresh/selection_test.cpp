// Which files and functions get indexed, and with which flags.
#include <unistd.h>

#include "tests/refresh/changed_project.h"

namespace saber::testing {
namespace {

using namespace ::testing;

class Selection : public ChangedProject {
protected:
  void writeFileThatNeedsFlags() const {
    project_.write("app/forced.h", "#define FORCED 1\n");
    project_.write("app/inc/found.h", "#define FOUND 1\n");
    project_.write("app/x.c",
                   "#include <stddef.h>\n#include <found.h>\n"
                   "int needs_flags(int x) { return x * (FORCED + FOUND + LONG + WRAPPED); }\n");
  }

  static constexpr const char* kFlags =
      "--include forced.h --define-macro LONG=1 --include-directory inc -Wp,-MD,x.d "
      "-Wp,-UWRAPPED,-DWRAPPED=1";
};

TEST_F(Selection, ReadsFlagsAsClangDoes) {
  writeFileThatNeedsFlags();
  mustRun(std::string("saber index x.c -- -resource-dir /no/such/clang ") + kFlags);
  EXPECT_THAT(listed(), ElementsAre("x.c:needs_flags"));
  EXPECT_FALSE(std::filesystem::exists(project_.path() / "app/x.d"));
}

TEST_F(Selection, ACompileDatabaseMayEndItsOptionsWithTwoDashes) {
  writeFileThatNeedsFlags();
  const nlohmann::json entry{{"directory", project_.path() / "app"},
                             {"file", "x.c"},
                             {"command", std::string("cc -c ") + kFlags + " -o x.o -- x.c"}};
  project_.write("app/compile_commands.json", nlohmann::json::array({entry}).dump());
  mustRun("saber index -p .");
  EXPECT_THAT(listed(), ElementsAre("x.c:needs_flags"));
}

TEST_F(Selection, TheWrapperTakesTheSameFlags) {
  writeFileThatNeedsFlags();
  mustRun(std::string("saber build -- saber-cc -c ") + kFlags + " -o x.o -- x.c");
  EXPECT_THAT(listed(), ElementsAre("x.c:needs_flags"));
  EXPECT_TRUE(std::filesystem::exists(project_.path() / "app/x.d"));
}

TEST_F(Selection, LeavesOutWhatGitIgnoresUnlessItIsTrackedOrNamed) {
  project_.write("app/.gitignore", "base.h\n/src/[bc].c\nout/\n");
  project_.write("app/out/e.c", bitCount("ones"));
  mustRun("saber index .");
  EXPECT_THAT(listed(), ElementsAre("src/a.c:digit_sum", "src/d.c:root"));

  mustRun("git init -q && git add -f src/c.c && saber forget app && saber index src");
  EXPECT_THAT(listed(), ElementsAre("a.c:digit_sum", "c.c:bits", "d.c:root"));
  mustRun("saber forget src && saber index out");
  EXPECT_THAT(listed(), ElementsAre("e.c:ones"));
}

TEST_F(Selection, FunctionsOfSystemHeadersAreNotTheProjects) {
  project_.write("app/sdk/sdk.h", "static inline " + bitCount("sdk_bits"));
  project_.write("app/src/own.h", "static inline int twice(int x) { return x + x; }\n");
  project_.write("app/src/c.c",
                 "#include <sdk.h>\n#include <own.h>\nint bits(unsigned x) { return twice(sdk_bits(x)); }\n");
  for (const char* command : {"index --name app src/c.c --", "build -- saber-cc -c src/c.c"}) {
    mustRun(std::string("rm -rf .saber && saber ") + command + " -isystem sdk -isystem src");
    const Findings found = findings("list");
    EXPECT_THAT(found.functionsNamed("sdk_bits"), IsEmpty()) << command;
    EXPECT_THAT(found.functionsNamed("twice"), SizeIs(1)) << command;
    EXPECT_EQ(found.status("bits"), "analysed") << command;
  }
}

TEST_F(Selection, ACallBetweenTwoNamedFilesResolves) {
  const Findings found = findings("detect src/a.c src/d.c");
  EXPECT_EQ(found.function("root").at("branches").at("covered"), 2);
  project_.write("app/src/d.c",
                 "unsigned digit_sum(unsigned);\nunsigned root(unsigned x) { return digit_sum(x) % 9; }\n");
  EXPECT_EQ(findings("detect src/a.c src/d.c").status("root"), "analysed");
}

TEST_F(Selection, AnUnreadableFolderIsReported) {
  project_.write("app/src/private/e.c", bitCount("ones"));
  // Without these two capabilities root obeys permissions too.
  const std::string limited =
      ::geteuid() == 0 ? "setpriv --bounding-set -dac_override,-dac_read_search " : "";
  const host::Finished indexed =
      run("chmod 0 src/private && " + limited + "saber index src; chmod 700 src/private");
  EXPECT_THAT(indexed.errors, HasSubstr("src/private was not indexed: the folder cannot be read"));
  EXPECT_THAT(listed(), Contains("private/e.c:ones"));
}

}  // namespace
}  // namespace saber::testing
