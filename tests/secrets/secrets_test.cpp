// Secrets and file modes, through the real program. All the secrets here are made up.
#include <gmock/gmock.h>

#include "store/database.h"
#include "tests/end_to_end/harness.h"
#include "tests/support/source_tree.h"

namespace saber::testing {
namespace {

namespace fs = std::filesystem;
using namespace ::testing;

constexpr const char* kVariables =
    "export API_TOKEN=tok-4f9a1c77e2 MYSQL_PWD=maple-syrup-81 GH_PAT=pat-93bd02aa51 "
    "DB_LOGIN=quiet-harbour-7; ";
constexpr std::string_view kSecrets[] = {"tok-4f9a1c77e2",  "maple-syrup-81", "pat-93bd02aa51",
                                         "quiet-harbour-7", "first-pw-111",   "second-pw-222"};

std::string hexadecimal(std::string_view bytes) {
  std::string text;
  for (const char c : bytes) text += toHex(static_cast<unsigned char>(c)).substr(14);
  return text;
}

void expectNoSecret(const std::string& text, const std::string& where) {
  for (const std::string_view secret : kSecrets) {
    EXPECT_TRUE(text.find(secret) == std::string::npos) << secret << " is in " << where;
    EXPECT_TRUE(text.find(hexadecimal(secret)) == std::string::npos) << secret << " is encoded in " << where;
  }
}

class SecretsTest : public Test {
protected:
  SecretsTest() {
    project_.copy("tests/secrets/programs/sums.c");
    project_.copy("tests/secrets/programs/sums_test.c");
  }

  // Both streams.
  std::string run(const std::string& script) const {
    const host::Finished finished = project_.shell("set -e; umask 022; " + script);
    if (!finished.succeeded()) throw std::runtime_error(script + '\n' + finished.errors);
    return finished.output + finished.errors;
  }

  void build() const { run("saber build --name app -- sh -c '$CC sums.c sums_test.c -o t'"); }

  void makeOldWorkspace() const {
    fs::create_directory(project_.path() / ".saber");
    store::Database::create(project_.path() / ".saber/workspace.db",
                            host::readFile(sourceTree() / "tests/secrets/format-1.sql"));
    run("echo first-pw-111 > .saber/cache.db; echo first-pw-111 > .saber/tests-2.db; chmod -R a+rX .saber");
  }

  std::string workspaceBytes() const { return run("find .saber -type f -exec cat {} +"); }

  void expectNoSecretAnywhere() const {
    expectNoSecret(run("saber profiles export -"), "the export");
    for (const std::string format : {"text --verbose", "json", "xml", "sarif"})
      expectNoSecret(run("saber report --format " + format), format);
    expectNoSecret(workspaceBytes(), "the workspace");
  }

  Project project_;
};

TEST_F(SecretsTest, StayOutOfTheWorkspaceExportsAndReports) {
  build();
  const std::string printed = run(std::string(kVariables) +
                                  "saber record -- ./t --password=first-pw-111;"
                                  "saber record -- ./t --password=first-pw-111 fail;"
                                  "saber detect --use-case debug");
  expectNoSecret(printed, "the output");
  EXPECT_THAT(printed, AllOf(HasSubstr("failed: t --password={secret} fail"),
                             HasSubstr("from an argument, API_TOKEN"), HasSubstr("export the secret")));
  expectNoSecretAnywhere();
}

TEST_F(SecretsTest, StayOutWhenOnlyARunnerOrOnlySaberHasThem) {
  build();
  project_.write("run.sh", "DB_LOGIN=quiet-harbour-7 ./t --token second-pw-222 \"$2\"\n");
  run("saber record -- sh run.sh --password first-pw-111");
  run("GH_PAT=pat-93bd02aa51 saber record -- sh -c 'p=$GH_PAT; unset GH_PAT; ./t $p'");
  run("saber record -- env MYSQL_PWD=maple-syrup-81 ./t https://me:tok-4f9a1c77e2@example.invalid");
  expectNoSecret(run("saber profiles export -"), "the export");
  expectNoSecret(workspaceBytes(), "the workspace");
}

TEST_F(SecretsTest, OnlyTheAllowListIsStoredAndCommonValuesCostNoCall) {
  build();
  EXPECT_THAT(run("TZ=UTC0 COLOUR=red MY_TOKEN=1 LIBRARIES=/usr/lib saber record -- ./t"),
              HasSubstr("Recorded 3 calls"));
  EXPECT_THAT(run("saber profiles export -"), AllOf(HasSubstr("\"TZ\">UTC0"), Not(HasSubstr("COLOUR"))));
}

TEST_F(SecretsTest, ARerunTakesThemFromItsOwnVariables) {
  build();
  run("export MY_PW=first-pw-111; saber record -- ./t --password=$MY_PW; saber record -- ./t "
      "--password=$MY_PW fail");
  EXPECT_THAT(run("saber detect --use-case debug"), HasSubstr("MY_PW, which"));
  EXPECT_THAT(run("MY_PW=second-pw-222 saber detect --use-case debug"), HasSubstr("Found a fix for 1 of 1"));
  expectNoSecretAnywhere();
}

TEST_F(SecretsTest, RunsThatDifferOnlyInASecretAreTwoTests) {
  build();
  project_.write(
      "run.sh",
      "./t --password=first-pw-111\n./t --password=first-pw-111\n./t --password=second-pw-222-fail\n");
  EXPECT_THAT(run("saber record -- sh run.sh"),
              AllOf(HasSubstr("1 passed, 1 failed"), HasSubstr("failed: t --password={secret} (2)")));
  EXPECT_THAT(run("saber detect --use-case debug"), HasSubstr("Found a fix for 1 of 1"));
  expectNoSecretAnywhere();
}

TEST_F(SecretsTest, AWorkspaceOfFormatOneOpensWholeWithoutThem) {
  makeOldWorkspace();
  ASSERT_THAT(workspaceBytes(), HasSubstr("tok-4f9a1c77e2"));
  const std::string report = run("saber report --verbose");
  expectNoSecret(report, "the report before the upgrade");
  EXPECT_THAT(report, AllOf(HasSubstr("t --password={secret} fail"), HasSubstr("Found a fix for 1 of 1")));

  // API_TOKEN is not set, and format 1 did not store it.
  EXPECT_THAT(run("saber profiles export p.xml"),
              AllOf(HasSubstr("Exported 8 calls of 3 tests"), HasSubstr("12 calls")));
  EXPECT_THAT(project_.read("p.xml"),
              AllOf(HasSubstr("\"t --password={secret}\""), HasSubstr("\"t --password={secret} (2)\""),
                    HasSubstr("\"LANG\">C")));
  EXPECT_EQ(run("saber report --verbose"), report);
  expectNoSecretAnywhere();
  EXPECT_EQ(run("find .saber -perm /077"), "");
  EXPECT_EQ(run("saber profiles import p.xml; saber profiles export q.xml; cmp p.xml q.xml"),
            "Imported 8 calls of 3 tests.\nExported 8 calls of 3 tests.\n");
}

TEST_F(SecretsTest, AnOldExportImportsWithoutThem) {
  build();
  const auto callWith = [](std::string_view text) {
    return R"(<call function="sum_bad" returned="false"><before><block size="32"><bytes offset="0" size="32">)" +
           hexadecimal(text) + "</bytes></block></before></call>";
  };
  project_.write("old.xml", R"(<profiles format="1"><recording codebase="app"><command directory="/">
      <argument>./t</argument><argument>--password=first-pw-111</argument>
      <variable name="MYSQL_PWD">maple-syrup-81</variable></command>
      <test name="t --password=first-pw-111" program="t">)" +
                                callWith("maple-syrup-81") + callWith("plain") +
                                "</test></recording></profiles>");
  EXPECT_EQ(run("saber profiles import old.xml"), "Imported 1 call of 1 test.\n");
  expectNoSecret(workspaceBytes(), "the workspace");
}

TEST_F(SecretsTest, ForgetLeavesNoByte) {
  build();
  project_.write("other/twice.c", "int twice(int n) { return n < 0 ? 0 : 2 * n; }\n");
  run("saber index other; saber record --name app -- ./t marked-input; saber record --name app -- ./t "
      "marked-input fail;"
      "saber detect --use-case debug; saber recommend sum_good");
  ASSERT_THAT(workspaceBytes(), HasSubstr("marked-input"));
  // An open connection keeps the write-ahead log from being removed when saber ends.
  store::Database reader(project_.path() / ".saber/workspace.db", store::Durability::Eventually);
  ASSERT_TRUE(reader.hasTable("recordings"));
  run("saber record --name app -- ./t marked-input again; saber forget app");
  EXPECT_TRUE(workspaceBytes().find("marked-input") == std::string::npos);
  EXPECT_TRUE(workspaceBytes().find("sum_bad") == std::string::npos);
  EXPECT_THAT(run("saber list"), HasSubstr("twice"));
}

TEST_F(SecretsTest, AWorkspaceAndAnExportAreTheOwnersAlone) {
  build();
  EXPECT_EQ(run("find .saber -perm /077"), "");
  run("saber record -- ./t; saber recommend sum_good; touch old.xml; saber profiles export old.xml;"
      "saber profiles export new.xml; saber detect");
  EXPECT_EQ(run("find .saber old.xml new.xml -perm /077"), "");
}

TEST_F(SecretsTest, AFolderWithOtherFilesKeepsThemAndItsMode) {
  run("mkdir shared; touch shared/tests-mine.db; saber detect sums.c --workspace shared");
  EXPECT_EQ(run("stat -c %a shared shared/tests-mine.db shared/workspace.db shared/cache.db"),
            "755\n644\n600\n600\n");
  run("saber index sums.c --name app --workspace shared; saber forget app --workspace shared");
  EXPECT_EQ(run("ls shared"), "tests-mine.db\nworkspace.db\n");
}

TEST_F(SecretsTest, AReplacedFileKeepsItsMode) {
  run("touch a b; chmod 600 a; chmod 775 b; saber detect sums.c -o a; saber report -o b; saber report -o c");
  EXPECT_EQ(run("stat -c %a a b c"), "600\n775\n644\n");
}

}  // namespace
}  // namespace saber::testing
