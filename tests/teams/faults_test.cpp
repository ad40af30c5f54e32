// What befalls a run from outside. Each outcome must hold whenever the fault strikes, so none depends on
// timing.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/end_to_end/harness.h"
#include "tests/teams/sources.h"

namespace saber::testing {
namespace {

using namespace ::testing;

class Faults : public Test {
protected:
  void SetUp() override {
    project_.write("a.c", digitSumByLoop("first") + digitSumByRecursion("second") + bitCount("third") +
                              "int main(void) { return first(42) != 6; }\n");
    ASSERT_TRUE(
        project_.shell("saber build -- saber-cc a.c && saber record -- ./a.out && cp -r .saber spared")
            .succeeded());
  }

  // The scratch folders of a killed saber go with the project.
  host::Finished shell(const std::string& script) const {
    return project_.shell("export TMPDIR=$PWD\n" + script);
  }

  void expectNoHarm() const {
    const auto resultIn = [&](const char* workspace) {
      nlohmann::json result = project_.json({"detect", "--workspace", workspace});
      result.erase("stats");
      return result;
    };
    EXPECT_EQ(project_.output({"profiles", "export", "-"}),
              project_.output({"profiles", "export", "-", "--workspace", "spared"}));
    const nlohmann::json expected = resultIn("spared");
    EXPECT_THAT(expected.at("groups"), SizeIs(1));
    EXPECT_EQ(nlohmann::json::diff(expected, resultIn(".saber")), nlohmann::json::array());
  }

  Project project_;
};

TEST_F(Faults, KillsLoseNothing) {
  shell(R"(for moment in 0.01 0.02 0.04 0.08 0.16 0.32; do
             timeout --foreground -s KILL $moment saber index a.out
             timeout --foreground -s KILL $moment saber detect
           done)");
  expectNoHarm();
}

TEST_F(Faults, AKilledSaberLeavesNoProcessBehind) {
  // Each sleeper holds the pipe open, so `cat` ends only when all are gone. One is in a session of its own.
  project_.write("unruly", "sleep 900 & setsid sleep 900 & (kill -$1 $SABER; sleep 900); sleep 900\n");
  for (const char* command : {"build --", "record --", "record --timeout 900 --"}) {
    for (const char* signal : {"KILL", "INT"}) {
      const std::string script = std::string("sh -c 'exec env --default-signal=INT SABER=$$ saber ") +
                                 command + " sh unruly " + signal + "'";
      EXPECT_FALSE(shell(script + " 2>&1 | cat").timedOut) << script;
    }
  }
  expectNoHarm();
}

TEST_F(Faults, ATimeLimitEndsAllThatTheTestsStarted) {
  EXPECT_FALSE(shell("saber record --timeout 1 -- sh -c 'setsid sleep 900 & sleep 900' 2>&1 | cat").timedOut);
}

TEST_F(Faults, KilledWorkersSpoilNoLaterRun) {
  // In a sanitized build, the leak check has a child process too, and would wait for it for ever.
  shell(R"(LSAN_OPTIONS=detect_leaks=0 saber detect & saber=$!
           for round in $(seq 40); do sleep 0.02; kill -KILL $(cat /proc/$saber/task/*/children); done
           wait)");
  expectNoHarm();
}

TEST_F(Faults, AFullDiskIsAnErrorAndLosesNothing) {
  project_.write("report.json", "the last report");
  for (const char* command : {"detect -o report.json", "record -- ./a.out", "index a.out"}) {
    const host::Finished run =
        shell("(ulimit -f 4; saber " + std::string(command) + "; echo status $?) 2>&1 | cat");
    EXPECT_THAT(run.output, AllOf(HasSubstr("saber: error: "), HasSubstr("status 2"))) << command;
  }
  EXPECT_EQ(project_.read("report.json"), "the last report");
  expectNoHarm();
}

TEST_F(Faults, SabersMayShareAWorkspace) {
  const host::Finished run =
      shell(R"(saber detect & a=$!; saber detect & b=$!; saber build -- saber-cc a.c & c=$!
                                      wait $a && wait $b && wait $c)");
  EXPECT_EQ(run.status, 0) << run.errors;
  expectNoHarm();
}

}  // namespace
}  // namespace saber::testing
