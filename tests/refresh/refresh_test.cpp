#include <sqlite3.h>

#include "tests/refresh/changed_project.h"

namespace saber::testing {
namespace {

using namespace ::testing;

class Refresh : public ChangedProject {
protected:
  // A workspace of format 1 has the paths that the user named, and no origins.
  void removeOrigins(const std::string& namedPaths) const {
    sqlite3* database = nullptr;
    ASSERT_EQ(sqlite3_open((project_.path() / "app/.saber/workspace.db").c_str(), &database), SQLITE_OK);
    const std::string script =
        "DROP TABLE origins; CREATE TABLE named_paths (code_base TEXT, path TEXT);" + namedPaths;
    EXPECT_EQ(sqlite3_exec(database, script.c_str(), nullptr, nullptr, nullptr), SQLITE_OK);
    sqlite3_close(database);
  }
};

TEST_F(Refresh, NoticesAnEditedHeaderThatHoldsOnlyAMacro) {
  mustRun("saber index src");
  EXPECT_EQ(verdict(), "equivalent");
  project_.write("app/src/base.h", "#define BASE 16\n");
  EXPECT_EQ(verdict(), "differs");
  EXPECT_FALSE(findings("detect").grouped("digit_sum", "cross_sum"));
}

TEST_F(Refresh, NoticesNewDeletedAndMovedSources) {
  mustRun("saber index src && rm src/c.c && mkdir src/more && mv src/b.c src/more");
  project_.write("app/src/e.c", bitCount("ones"));
  EXPECT_THAT(listed(), ElementsAre("a.c:digit_sum", "d.c:root", "e.c:ones", "more/b.c:cross_sum"));
}

TEST_F(Refresh, SaysNothingWhenNothingHasChanged) {
  mustRun("saber index src && touch src/a.c notes.txt");
  EXPECT_EQ(run("saber list --no-run").errors, "");
}

TEST_F(Refresh, KeepsTheFlagsAndRemembersAFileThatWasAway) {
  project_.write("app/src/b.c", "#ifdef WANTED\n" + digitSumByRecursion("cross_sum") + "#endif\n");
  mustRun("saber index src/a.c src/b.c -- -DWANTED && mv src/b.c away");
  EXPECT_THAT(listed(), ElementsAre("a.c:digit_sum"));
  mustRun("mv away src/b.c");
  EXPECT_THAT(listed(), ElementsAre("a.c:digit_sum", "b.c:cross_sum"));
}

TEST_F(Refresh, AnEditThatDoesNotCompileLeavesNoOldFunction) {
  mustRun("saber index src && echo 'not C' >> src/base.h");
  EXPECT_THAT(listed(), Not(Contains("a.c:digit_sum")));
  project_.write("app/src/base.h", "#define BASE 10\n");
  EXPECT_EQ(verdict(), "equivalent");
}

TEST_F(Refresh, ARenamedFolderLeavesNoGhosts) {
  mustRun("saber index src && mv src lib");
  EXPECT_THAT(mustRun("saber list --no-run"), AllOf(HasSubstr("lib/a.c"), Not(HasSubstr("src/a.c"))));
  const Findings found = findings("detect lib");
  EXPECT_THAT(found.json().at("functions"), SizeIs(4));
  EXPECT_EQ(found.function("bits").at("codebase"), "lib");
}

TEST_F(Refresh, ADeletedFolderIsLeftOutAndComesBack) {
  mustRun("saber index src && mkdir other && cp src/c.c other && saber index other && tar cf src.tar src");
  mustRun("rm -r src");
  EXPECT_THAT(listed(), ElementsAre("c.c:bits"));
  EXPECT_THAT(run("saber list --no-run").errors, HasSubstr("the sources of src are gone"));
  mustRun("tar xf src.tar");
  EXPECT_THAT(listed(), SizeIs(5));
}

TEST_F(Refresh, ACopiedCheckoutIsAboutItsOwnFiles) {
  mustRun("saber index . && cp -r ../app ../copy");
  project_.write("copy/src/base.h", "#define BASE 16\n");
  EXPECT_EQ(verdict(), "equivalent");
  folder_ = "copy";
  EXPECT_EQ(verdict(), "differs");
  EXPECT_THAT(listed("detect ."), SizeIs(4));
}

TEST_F(Refresh, AWorkspaceThatMovesAloneStaysWithItsSources) {
  mustRun("saber index src && mkdir ../elsewhere && mv .saber ../elsewhere");
  project_.write("app/src/e.c", bitCount("ones"));
  folder_ = "elsewhere";
  EXPECT_THAT(listed(), Contains("e.c:ones"));
}

TEST_F(Refresh, ACompileDatabaseFollowsACopiedCheckout) {
  writeCompileDatabase();
  mustRun("saber index -p build && cp -r ../app ../copy");
  project_.write("copy/src/base.h", "#define BASE 16\n");
  folder_ = "copy";
  EXPECT_EQ(verdict(), "differs");
  mustRun("saber index -p build");
  EXPECT_EQ(verdict(), "differs");
}

TEST_F(Refresh, NoticesANewHeaderThatHidesAnother) {
  mustRun("mkdir first second && mv src/base.h second");
  writeCompileDatabase();
  mustRun("saber index -p build");
  project_.write("app/src/base.h", "#define BASE 16\n");
  EXPECT_EQ(verdict(), "differs");
}

TEST_F(Refresh, NamesASourceThatTheCompileDatabaseLacks) {
  project_.write("app/src/windows.c", bitCount("never_built"));
  writeCompileDatabase();
  mustRun("saber index -p build");
  project_.write("app/src/e.c", bitCount("ones"));
  for (int time = 0; time < 2; ++time) {
    EXPECT_THAT(run("saber list --no-run").errors,
                AllOf(HasSubstr("src/e.c"), HasSubstr("compile_commands.json"), Not(HasSubstr("windows.c"))));
  }
}

TEST_F(Refresh, WithoutItsCompileDatabaseOnlyEditedCodeLosesItsVerdict) {
  writeCompileDatabase();
  mustRun("saber index -p build && rm -r build");
  EXPECT_EQ(verdict(), "equivalent");
  project_.write("app/src/base.h", "#define BASE 16\n");
  EXPECT_EQ(run("saber compare digit_sum cross_sum").status, 3);
}

TEST_F(Refresh, BuiltCodeGetsNoVerdictUntilItIsBuiltAgain) {
  mustRun("saber build -- make");
  project_.write("app/src/base.h", "#define BASE 16\n");
  const Findings found = findings("detect");
  EXPECT_THAT(found.json().at("groups"), IsEmpty());
  EXPECT_EQ(found.status("bits"), "analysed");
  for (const char* name : {"digit_sum", "root"}) {
    EXPECT_THAT(found.function(name).at("reason").get<std::string>(),
                AllOf(HasSubstr("src/base.h has changed"), HasSubstr("saber build")));
  }
  EXPECT_EQ(run("saber compare digit_sum cross_sum").status, 3);

  mustRun("make CC=saber-cc");
  EXPECT_EQ(verdict(), "differs");
}

TEST_F(Refresh, ABuildThatMissesAnEditLeavesItsCodeWithoutAVerdict) {
  mustRun("saber build -- make && echo '#define BASE 16' > src/base.h && touch -d yesterday src/base.h");
  mustRun("saber build -- make");
  EXPECT_EQ(run("saber compare digit_sum cross_sum").status, 3);
}

TEST_F(Refresh, BuiltCodeOutlastsItsObjects) {
  mustRun("saber build -- make && rm lib.a src/*.o && touch src/*");
  EXPECT_EQ(verdict(), "equivalent");
  mustRun("rm src/c.c");
  EXPECT_THAT(listed(), Not(Contains("src/c.c:bits")));
}

TEST_F(Refresh, AnObjectThatCcacheRestoresIsCurrent) {
  const std::string build = "CCACHE_DIR=$PWD/../ccache saber build -- make CC='ccache saber-cc'";
  mustRun(build + " && echo '// only a comment' >> src/base.h && sleep 0.1 && " + build);
  EXPECT_EQ(verdict(), "equivalent");
}

TEST_F(Refresh, AMovedBuildKeepsItsCodeBase) {
  mustRun("saber build -- make && mv ../app ../moved");
  folder_ = "moved";
  EXPECT_EQ(verdict(), "equivalent");
  project_.write("moved/src/base.h", "#define BASE 16\n");
  mustRun("saber build -- make");
  EXPECT_THAT(listed(),
              ElementsAre("src/a.c:digit_sum", "src/b.c:cross_sum", "src/c.c:bits", "src/d.c:root"));
  EXPECT_EQ(verdict(), "differs");
}

TEST_F(Refresh, AWorkspaceOfFormat1IsRefreshedWithItsStoredFlags) {
  project_.write("app/src/b.c", "#ifdef WANTED\n" + digitSumByRecursion("cross_sum") + "#endif\n");
  mustRun("saber index src -- -DWANTED");
  removeOrigins("INSERT INTO named_paths VALUES ('src', '" + (project_.path() / "app/src").string() + "')");
  mustRun("cp -rp ../app ../copy");
  EXPECT_EQ(verdict(), "equivalent");
  project_.write("copy/src/base.h", "#define BASE 16\n");
  folder_ = "copy";
  EXPECT_EQ(verdict(), "differs");
}

TEST_F(Refresh, ABuiltWorkspaceOfFormat1NoticesAnEdit) {
  mustRun("saber build -- make");
  removeOrigins("");
  EXPECT_EQ(verdict(), "equivalent");
  project_.write("app/src/b.c", bitCount("cross_sum"));
  EXPECT_EQ(run("saber compare digit_sum cross_sum").status, 3);
}

}  // namespace
}  // namespace saber::testing
