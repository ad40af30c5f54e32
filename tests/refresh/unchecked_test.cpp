#include "tests/refresh/changed_project.h"

namespace saber::testing {
namespace {

using namespace ::testing;

class UncheckedCode : public ChangedProject {
protected:
  host::Finished gate(const std::string& options = "") const {
    return run("saber detect --baseline known.json --fail-on-new " + options);
  }

  void accept(const std::string& paths = "") const {
    mustRun("saber detect --write-baseline known.json " + paths);
  }

  static std::string cannotRun(const std::string& name) {
    return "void abort(void);\nint " + name + "(int x) { if (x) abort(); abort(); }\n";
  }
};

TEST_F(UncheckedCode, TheGateSeesACloneThatWasAddedAfterIndexing) {
  accept("src");
  project_.write("app/src/e.c", bitCount("ones"));
  EXPECT_EQ(gate().status, 1);
}

TEST_F(UncheckedCode, ANewFileThatDoesNotCompileIsStatus4UntilItIsAccepted) {
  project_.write("app/src/windows.c", "#include <windows.h>\n");
  accept("src");
  project_.write("app/src/tests/t.c", "not C");
  EXPECT_EQ(gate().status, 0);

  project_.write("app/src/e.c", bitCount("ones") + "not C");
  const host::Finished checked = gate();
  EXPECT_EQ(checked.status, 4);
  EXPECT_THAT(checked.errors, AllOf(HasSubstr("src/e.c: "), Not(HasSubstr("windows.c"))));
  EXPECT_EQ(gate("--exclude e.c").status, 0);
  accept();
  EXPECT_EQ(gate().status, 0);
  project_.write("app/src/windows.c", "#include <windows.h>\nint more;\n");
  EXPECT_EQ(gate().status, 4);
}

TEST_F(UncheckedCode, ANewFunctionThatCannotRunIsStatus4AndAFindingIsStill1) {
  project_.write("app/src/old.c", cannotRun("known"));
  accept("src");
  EXPECT_EQ(gate().status, 0);
  project_.write("app/src/e.c", cannotRun("added"));
  EXPECT_THAT(gate(), AllOf(Field(&host::Finished::status, 4),
                            Field(&host::Finished::errors, HasSubstr("added (src/e.c:2): "))));
  project_.write("app/src/f.c", bitCount("ones"));
  EXPECT_EQ(gate().status, 1);
}

TEST_F(UncheckedCode, ARunThatStopsAtItsLimitIsStatus4) {
  accept("src");
  project_.write("app/src/e.c", bitCount("ones"));
  EXPECT_EQ(gate("--memory-limit 1").status, 4);
  // The baseline comes through a pipe, so late that no time is left.
  EXPECT_EQ(
      run("{ sleep 2; cat known.json; } | saber detect --baseline /dev/stdin --fail-on-new --time-limit 1")
          .status,
      4);
}

TEST_F(UncheckedCode, CodeThatNeedsABuildIsStatus4AndCannotBeAccepted) {
  mustRun("saber build -- make");
  accept();
  const std::string known = project_.read("app/known.json");
  project_.write("app/src/c.c", bitCount("bits") + bitCount("ones"));
  EXPECT_EQ(gate().status, 4);
  accept();
  EXPECT_EQ(project_.read("app/known.json"), known);
  mustRun("saber build -- make");
  EXPECT_EQ(gate().status, 1);
}

TEST_F(UncheckedCode, ANewSourceThatWasNeverBuiltIsStatus4) {
  mustRun("saber build -- make");
  accept();
  project_.write("app/src/e.c", bitCount("ones"));
  EXPECT_EQ(gate().status, 4);
}

TEST_F(UncheckedCode, ABaselineWithoutTheUnsearchedCodePassesOnUnchangedCode) {
  project_.write("app/src/old.c", cannotRun("known"));
  project_.write("app/src/windows.c", "#include <windows.h>\n");
  accept("src");
  nlohmann::json baseline = nlohmann::json::parse(project_.read("app/known.json"));
  ASSERT_EQ(baseline.erase("unsearched"), 1U);
  project_.write("app/known.json", baseline.dump());
  EXPECT_EQ(gate().status, 0);
  project_.write("app/src/c.c", "not C");
  EXPECT_EQ(gate().status, 4);
}

}  // namespace
}  // namespace saber::testing
