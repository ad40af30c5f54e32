// After an edit of anything that a function depends on, however indirectly, no cached answer may be used.
#include <gtest/gtest.h>

#include <map>
#include <nlohmann/json.hpp>

#include "tests/end_to_end/harness.h"

namespace saber::testing {
namespace {

// `first` and `second` are the same until "3u" becomes "4u" in the edited file.
struct Edit {
  const char* name;
  std::map<std::string, std::string> files;
  const char* editedFile;
};

class CachedAnswers : public ::testing::TestWithParam<Edit> {};

TEST_P(CachedAnswers, AreNotUsedAfterAnEdit) {
  const Project project;
  for (const auto& [file, text] : GetParam().files) project.write(file, text);
  const auto verdict = [&] {
    project.output({"index", "src", "--", "-isystem", "dependency"});
    return project.json({"compare", "first", "second"}).at("verdict");
  };
  EXPECT_EQ(verdict(), "equivalent");
  std::string text = project.read(GetParam().editedFile);
  project.write(GetParam().editedFile, text.replace(text.find("3u"), 2, "4u"));
  EXPECT_EQ(verdict(), "differs");
}

const std::string kSecond = "unsigned second(unsigned x) { return x > 9 ? x + x + x : x; }\n";
const std::string kFirst = "unsigned first(unsigned x) { return x > 9 ? triple(x) : x; }\n";

const Edit kEdits[] = {
    {"OfADependencyInTheSameFile",
     {{"dependency/triple.h", "unsigned triple(unsigned x) { return x * 3u; }\n"},
      {"src/a.c", "#include <triple.h>\n" + kFirst + kSecond}},
     "dependency/triple.h"},
    {"OfADependencyInAnotherFile",
     {{"dependency/triple.h", "unsigned triple(unsigned x) { return x * 3u; }\n"},
      {"src/a.c", "unsigned triple(unsigned x);\n" + kFirst + kSecond},
      {"src/b.c", "#include <triple.h>\nint version(void) { return 1; }\n"}},
     "dependency/triple.h"},
    {"OfAMacroBehindAnUnchangedCopy",
     {{"src/triple.h",
       "static inline unsigned scale(unsigned x) { return x * FACTOR; }\n"
       "static inline unsigned triple(unsigned x) { return scale(x); }\n"},
      {"src/a.c", "#define FACTOR 3u\n#include \"triple.h\"\n" + kFirst + kSecond},
      {"src/b.c", "#define FACTOR 3u\n#include \"triple.h\"\n"}},
     "src/a.c"},
    {"OfAMethodBehindAnotherFilesVtable",
     {{"src/scale.h", "struct Scale { virtual unsigned of(unsigned x); };\n"},
      {"src/a.cpp",
       "#include \"scale.h\"\nstatic unsigned triple(unsigned x) { Scale s, *p = &s; return p->of(x); }\n" +
           kFirst + kSecond},
      {"src/scale.cpp", "#include \"scale.h\"\nunsigned Scale::of(unsigned x) { return x * 3u; }\n"}},
     "src/scale.cpp"},
};

INSTANTIATE_TEST_SUITE_P(Each, CachedAnswers, ::testing::ValuesIn(kEdits),
                         [](const auto& each) { return each.param.name; });

TEST(CachedProofs, AreNotUsedAfterATypedefChanges) {
  const Project project;
  const auto verdictWith = [&](const std::string& type) {
    project.write("pair.c", "typedef " + type + R"( word;
word first(word a, word b) { return (a | b) ^ (a & b); }
int second(int a, int b) { return (a & ~b) | (b & ~a); }
)");
    project.output({"index", "pair.c"});
    return project.json({"compare", "first", "second"});
  };
  EXPECT_NE(verdictWith("int").at("proof"), nullptr);
  const nlohmann::json cached = verdictWith("unsigned");
  std::filesystem::remove_all(project.path() / ".saber");
  const nlohmann::json fresh = verdictWith("unsigned");
  for (const char* key : {"verdict", "domain", "proof"}) EXPECT_EQ(cached.at(key), fresh.at(key)) << key;
  EXPECT_NE(fresh.at("domain"), "same");
}

TEST(CachedFailures, AreNotUsedWhenAProbedHeaderAppears) {
  const Project project;
  project.write(
      "a.c",
      "#if !__has_include(\"settings.h\")\n#error configure first\n#endif\nint a(void) { return 1; }\n");
  project.write("b.c", "int b(void) { return 1; }\n");
  const auto failures = [&] {
    return project.shell("sleep 0.05; saber index a.c b.c -- -Ibuilt 2>&1").output.find("configure first");
  };
  EXPECT_NE(failures(), std::string::npos);
  project.write("built/settings.h", "");
  EXPECT_EQ(failures(), std::string::npos);
}

}  // namespace
}  // namespace saber::testing
