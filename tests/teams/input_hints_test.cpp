// The config's `factories` and `samples`.
#include <gmock/gmock.h>

#include "cli/samples.h"
#include "core/error.h"
#include "tests/end_to_end/harness.h"
#include "tests/teams/sources.h"

namespace saber::testing {
namespace {

using namespace ::testing;

cli::Samples samplesIn(const Project& project, const Words& patterns) {
  std::vector<scope::Glob> globs;
  for (const std::string& pattern : patterns) globs.emplace_back(pattern, project.path());
  return cli::readSamples(globs);
}

TEST(SampleFiles, AreFilesFoldersOrGlobs) {
  const Project project;
  for (const char* file :
       {"a.json", "[b].txt", "data/c.json", "data/deep/d.json", "data/.env", ".git/e.json"})
    project.write(file, file);
  const std::pair<Words, Words> cases[] = {
      {{"a.json", "./a.json", "*.json"}, {"a.json"}},
      {{"[b].txt"}, {"[b].txt"}},
      {{"data"}, {"data/c.json", "data/deep/d.json"}},
      {{"data/"}, {"data/c.json", "data/deep/d.json"}},
      {{"*/*.{json,xml}"}, {"data/c.json"}},
      {{"**/*.json"}, {"a.json", "data/c.json", "data/deep/d.json"}},
      {{"data/../*.json"}, {"a.json"}},
      {{project.path() / "data/*.json"}, {"data/c.json"}},
      {{"data/.env"}, {"data/.env"}},
  };
  for (const auto& [patterns, contents] : cases)
    EXPECT_THAT(samplesIn(project, patterns), FieldsAre(contents, IsEmpty())) << patterns[0];
  for (const char* pattern : {"c.json", "*.xml", "missing/*", "a.json/*"})
    EXPECT_THROW(samplesIn(project, {pattern}), InputError) << pattern;
}

TEST(SampleFiles, AreLimitedInSizeAndNumber) {
  const Project project;
  for (std::size_t size = 1; size <= 70; ++size) project.write(std::to_string(size), std::string(size, 'x'));
  project.write("huge", std::string((64 << 10) + 1, 'x'));
  const cli::Samples samples = samplesIn(project, {"*"});
  ASSERT_THAT(samples.contents, SizeIs(64));
  EXPECT_THAT(samples.contents.back(), SizeIs(64));
  EXPECT_THAT(samples.warnings, ElementsAre(AllOf(HasSubstr("1 file larger than 64 KiB"), EndsWith("huge")),
                                            HasSubstr("the 64 smallest of 70 files")));
}

TEST(InputHints, AMissingSampleIsFoundBeforeAnythingIsIndexed) {
  const Project project;
  project.write("src/a.c", digitSumByLoop("sum"));
  project.write(".saber.yaml", "samples: data/*.json\n");
  const host::Finished run = project.saber({"detect", "src"});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.errors, HasSubstr("samples: no file matches 'data/*.json'"));
  EXPECT_FALSE(std::filesystem::exists(project.path() / ".saber"));
}

TEST(InputHints, AFactoryMustExistAndMakeAnObject) {
  const Project project;
  project.write("src/a.cpp", R"(
    struct Box { explicit Box(int n) : size(n) {} int area() const { return size * size; } int size; };
    int box_count(int n) { return Box(n).area() / 2; }
  )");
  project.write("src/tests/t.cpp", R"(
    struct Tin { int size; };
    static Tin* box_tin(int n) { return new Tin{n}; }
  )");
  project.output({"index", "src"});
  const auto listWith = [&](const std::string& factories) {
    project.write(".saber.yaml", "factories: " + factories);
    return project.saber({"list"});
  };
  EXPECT_EQ(listWith("[Box, box_tin, 'box_*']").status, 0);
  const std::pair<const char*, const char*> mistakes[] = {
      {"box_tim", "factories: no function matches 'box_tim'; the nearest names are box_tin"},
      {"box_count", "factories: 'box_count' makes no object"},
      {"Box::area", "factories: 'Box::area' makes no object"}};
  for (const auto& [name, message] : mistakes) {
    const host::Finished run = listWith(name);
    EXPECT_EQ(run.status, 2) << name;
    EXPECT_THAT(run.errors, HasSubstr(message));
  }
}

TEST(InputHints, AChangeToThemRepeatsTheStudies) {
  const Project project;
  const auto writeFactory = [&](const std::string& size) {
    project.write(
        "src/tests/t.c",
        "struct Tin { int size; };\nstatic struct Tin tin(void) { return (struct Tin){" + size + "}; }\n");
  };
  const auto studiesAgain = [&] {
    const host::Finished run = project.shell("cd src && : > ../log && SABER_JOB_LOG=../log saber list");
    EXPECT_EQ(run.status, 0) << run.errors;
    return project.read("log").find("Studying functions src:sum") != std::string::npos;
  };
  project.write("src/a.c", digitSumByLoop("sum"));
  writeFactory("1");
  project.write(".git", "");
  project.write("one.txt", "1");
  project.write(".saber.yaml", "workspace: .saber\nsamples: one.txt\n");
  project.output({"index", "src"});
  EXPECT_TRUE(studiesAgain());
  EXPECT_FALSE(studiesAgain());
  project.write("one.txt", "2");
  EXPECT_TRUE(studiesAgain());
  project.write(".saber.yaml", "workspace: .saber\nsamples: one.txt\nfactories: tin\n");
  EXPECT_TRUE(studiesAgain());
  writeFactory("22");
  EXPECT_TRUE(studiesAgain());
  EXPECT_FALSE(studiesAgain());
}

}  // namespace
}  // namespace saber::testing
