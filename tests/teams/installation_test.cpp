#include <gmock/gmock.h>

#include "tests/end_to_end/harness.h"
#include "tests/support/catch2.h"
#include "tests/support/source_tree.h"
#include "tests/teams/sources.h"

namespace saber::testing {
namespace {

using namespace ::testing;

// Installed, and then moved.
class Installation : public Test {
protected:
  void SetUp() override {
    const host::Finished run =
        project_.shell("cmake --install '" SABER_BUILD_DIR "' --prefix first && mv first 'my tools'");
    ASSERT_TRUE(run.succeeded()) << run.errors;
  }

  host::Finished shell(const std::string& script) const {
    return project_.shell("export PATH=\"$PWD/my tools/bin:/usr/bin:/bin\" && " + script);
  }

  Project project_;
};

TEST_F(Installation, IsWholeAndDoctorSaysWhatToFixIfItIsNot) {
  const host::Finished whole = shell("saber doctor");
  EXPECT_EQ(whole.status, 0) << whole.output;
  EXPECT_THAT(whole.output,
              AllOf(HasSubstr("my tools"), HasSubstr("finds a known clone"), Not(HasSubstr("FIX"))));
  EXPECT_FALSE(std::filesystem::exists(project_.path() / ".saber"));
  EXPECT_THAT(project_.read("my tools/share/man/man1/saber.1"), StartsWith(".TH SABER 1"));
  EXPECT_THAT(project_.read("my tools/share/bash-completion/completions/saber"), HasSubstr("complete "));

  project_.write(".saber/workspace.db", "not a database");
  const host::Finished broken =
      shell("rm my*/lib/saber/saber-worker && PATH=\"$PWD/my tools/bin\" TMPDIR=gone saber doctor");
  EXPECT_EQ(broken.status, 2);
  EXPECT_THAT(broken.output,
              AllOf(HasSubstr("lacks a usable lib/saber/saber-worker"), HasSubstr("apt install clang-19"),
                    HasSubstr("set TMPDIR"), HasSubstr("is damaged"), HasSubstr("4 things to fix")));
}

TEST_F(Installation, InstrumentsAProjectOfGccsAsTheManualSays) {
  const std::string page = host::readFile(sourceTree() / "docs/indexing.md");
  const std::size_t start = page.find("find_package(Saber)\n");
  project_.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
project(shop C CXX)
add_compile_options(-O2 -Werror -Wlogical-op)
add_library(shop sums.c)
add_executable(shop_test shop_test.cpp)
target_link_libraries(shop_test shop)
)" + page.substr(start, page.find("```", start) - start));
  project_.write("sums.c", digitSumByLoop("first") + digitSumByRecursion("second"));
  project_.write("shop_test.cpp",
                 "extern \"C\" unsigned first(unsigned);\nint main() { return first(42) != 6; }\n");
  const host::Finished run = shell(
      "CC=gcc CXX=g++ cmake -B out -G Ninja >&2 && cmake --build out >&2 && "
      "saber index out/shop_test && saber record -- out/shop_test && saber detect");
  ASSERT_EQ(run.status, 0) << run.errors;
  EXPECT_THAT(run.output, AllOf(HasSubstr("1 passed"), HasSubstr("Replayed 1 recorded call"),
                                HasSubstr("Found 1 set of duplicates")));
}

TEST_F(Installation, RecordsTheCasesOfAPrebuiltCatch2Version3) {
  if (!kHasCatch2Version3) GTEST_SKIP() << "Catch2 3 is not installed";
  project_.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
project(half CXX)
find_package(Catch2 3 REQUIRED)
find_package(Saber REQUIRED)
add_executable(tests tests.cpp)
target_link_libraries(tests Catch2::Catch2WithMain)
saber_instrument(tests)
)");
  project_.write("tests.cpp", host::readFile(sourceTree() / "tests/recording/programs/half_catch.cpp"));
  const host::Finished run = shell(
      "CXX=g++ cmake -B out -G Ninja >&2 && cmake --build out >&2 && "
      "saber index out/tests && saber record -- out/tests");
  EXPECT_THAT(run.output, AllOf(HasSubstr("2 tests"), HasSubstr("large, even"))) << run.errors;
}

TEST(Package, NamesWhatItNeedsAndWorksStripped) {
  const Project project;
  const host::Finished run = project.shell("cpack --config '" SABER_BUILD_DIR
                                           "/CPackConfig.cmake' -B . >&2 && "
                                           "dpkg-deb --field saber_*.deb Depends && dpkg-deb --extract "
                                           "saber_*.deb root && root/usr/bin/saber doctor");
  EXPECT_EQ(run.status, 0) << run.errors;
  EXPECT_THAT(run.output, AllOf(StartsWith("clang-19, "), HasSubstr("libllvm19"), HasSubstr("libseccomp2"),
                                HasSubstr("saber is ready")));
}

}  // namespace
}  // namespace saber::testing
