// The user's own tests, when saber runs them again.
#include "tests/confinement/system.h"

namespace saber::testing {
namespace {

using namespace ::testing;

constexpr const char* kDebug = "saber detect --use-case debug";
constexpr const char* kFixed = "The tests pass with the outputs of";

// The user's tree is `app`, and the last of its tests fails.
class Reruns : public OnAnySystem {
protected:
  void build(const std::string& flags = "") {
    project_.copy("tests/confinement/programs/mean.c");
    mustRun("mkdir app && mv mean.c app && saber build -- saber-cc app/mean.c -o app/mean " + flags);
    std::string ctest;
    std::string script = "cd app; rm -rf logs && mkdir logs || exit\n";
    for (const std::string words : {"2 4 3", "1 7 4", "10 20 15", "0 8 4", "9 11 10"}) {
      ctest += "add_test(\"mean " + words + "\" ./mean " + words + ")\n";
      script += "./mean " + words + "; echo $? >>logs/all\n";
    }
    project_.write("app/CTestTestfile.cmake", ctest);
    project_.write("app/check.sh", script + "chmod a+x check.sh; touch mean.c; echo done >&3; exit 1\n");
    project_.write("app/Makefile", "check:\n\tcd .. && sh app/check.sh\n");
  }

  // Returns what `debug` prints. Descriptor 3 leads into the tree too.
  std::string recordAndDebug(const std::string& runner, const std::string& prefix = "") {
    mustRun(prefix + "saber record -- " + runner + " 3>app/descriptor");
    const std::string before = stateOf("app/");
    std::string report = mustRun(prefix + kDebug + " 3>>app/descriptor");
    EXPECT_EQ(stateOf("app/"), before);
    return report;
  }

  static constexpr const char* kCTest = "ctest --test-dir app --output-junit r.xml";
};

TEST_F(Reruns, LeaveCTestsResultsAsTheyWere) {
  if (!hasNamespaces()) GTEST_SKIP() << "this system has no user namespaces";
  build();
  EXPECT_THAT(recordAndDebug(kCTest), HasSubstr(kFixed));
  EXPECT_THAT(project_.read("app/r.xml"), HasSubstr("failures=\"1\""));
}

TEST_F(Reruns, LeaveNoTraceUnderMakeForAnOrdinaryUser) {
  build();
  const std::string user = asOrdinaryUser();
  if (!hasNamespaces(user)) GTEST_SKIP() << "this system has no user namespaces";
  // If the test runs as root, the tree now lies in a folder of another owner.
  mustRun("chown $(id -u) . && chmod 755 . && mkdir -m 777 tmp");
  EXPECT_THAT(recordAndDebug("make -C app check", user + "env TMPDIR=$PWD/tmp "), HasSubstr(kFixed));
  EXPECT_EQ(mustRun("ls tmp"), "");
}

TEST_F(Reruns, LeaveMesonsLogsAsTheyWere) {
  if (!hasNamespaces()) GTEST_SKIP() << "this system has no user namespaces";
  build();
  project_.write("app/meson.build", R"(project('mean')
foreach words : ['2 4 3', '1 7 4', '10 20 15', '0 8 4', '9 11 10']
  test(words, find_program('mean'), args: words.split(), is_parallel: false)
endforeach
)");
  mustRun("meson setup app/out app");
  EXPECT_THAT(recordAndDebug("meson test -C app/out"), HasSubstr(kFixed));
}

TEST_F(Reruns, AreReadOnlyWithoutNamespaces) {
  build("-DIN_MEMORY");
  EXPECT_THAT(recordAndDebug(kCTest, without("namespaces")), HasSubstr(kFixed));
}

TEST_F(Reruns, CanHoldDeathTestsWithoutNamespaces) {
  project_.copy("tests/confinement/programs/mean.c");
  project_.write("mean_test.cpp", R"(#include <gtest/gtest.h>
    extern "C" int mean_bad(int, int);
    TEST(Mean, Small) { EXPECT_EQ(mean_bad(2, 4), 3); EXPECT_EQ(mean_bad(1, 7), 4); }
    TEST(Mean, Large) { EXPECT_EQ(mean_bad(10, 20), 15); EXPECT_EQ(mean_bad(0, 8), 4); }
    TEST(Mean, Nine) { EXPECT_DEATH(abort(), ""); EXPECT_EQ(mean_bad(9, 11), 10); })");
  mustRun(
      "saber build -- sh -c 'saber-cc -c -Dmain=unused mean.c && "
      "saber-c++ mean_test.cpp mean.o -lgtest -lgtest_main' && saber record -- ./a.out");
  EXPECT_THAT(mustRun(without("namespaces") + kDebug), HasSubstr(kFixed));
}

TEST_F(Reruns, SayWhenATestMayHaveFailedForBeingReadOnly) {
  build();
  EXPECT_THAT(recordAndDebug(kCTest, without("namespaces")),
              AllOf(Not(HasSubstr(kFixed)), ContainsRegex("may[ \n]+not[ \n]+write")));
  EXPECT_THAT(mustRun(without("namespaces") + "saber doctor"), HasSubstr("only to TMPDIR"));
}

TEST_F(Reruns, AreRefusedWhereNothingCanConfineThem) {
  build();
  EXPECT_THAT(recordAndDebug(kCTest, without("namespaces") + without("landlock")),
              AllOf(Not(HasSubstr(kFixed)), ContainsRegex("not tried: this system[ \n]+cannot")));
}

TEST_F(Reruns, OfRecordLeaveNoTraceEither) {
  project_.write("many.c", R"(
    int twice(int n) { return n > 0 ? 2 * n : 0; }
    int main(void) { for (int i = 0; i < 5000; ++i) twice(i); return 1; })");
  mustRun("saber build -- saber-cc many.c && saber record -- sh -c './a.out; echo ran >>runs'");
  EXPECT_EQ(project_.read("runs"), "ran\n");
}

}  // namespace
}  // namespace saber::testing
