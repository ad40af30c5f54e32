#include "instrument/index/index.h"

#include <fmt/core.h>

#include "core/error.h"
#include "core/wire.h"
#include "instrument/index/binary.h"
#include "instrument/index/flags/arguments.h"
#include "tests/index/project.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;
using namespace ::testing;

class Index : public testing::Project {
protected:
  Indexed run(IndexRequest request) {
    request.jobs = 2;
    return index(workspace_, request);
  }
  Indexed folder(const Words& flags = {}) { return run({.paths = {root_}, .flags = flags}); }
  Indexed database() { return run({.compileDatabase = root_ / "build"}); }

  // With `@` for the project's folder.
  void writeDatabase(std::string json) const {
    for (std::size_t at; (at = json.find("\"@/")) != std::string::npos;) json.replace(at + 1, 1, root_);
    write({{"build/compile_commands.json", json}});
  }

  std::vector<std::string> functions(const Indexed& indexed) const {
    for (const FailedFile& failure : indexed.codeBase.failures) ADD_FAILURE() << failure.reason;
    return functionsOf(indexed.codeBase);
  }

  auto refusal(const IndexRequest& request) {
    return [request] { checkPaths(request); };
  }

  store::Workspace workspace_{scratch_ / "workspace", store::Opening::CreateIfMissing};
};

TEST_F(Index, FindsTheFileOfALineDirectiveBesideTheGeneratedSource) {
  write({{"parser/rules/gram.y", ""},
         {"parser/gram.c",
          "#line 3 \"rules/gram.y\"\nint shift(int n) { return n + 1; }\n"
          "#line 9 \"gone.l\"\nint scan(int n) { return n + 2; }\n"}});
  EXPECT_THAT(functions(folder()), ElementsAre("parser/rules/gram.y:shift", "parser/gone.l:scan"));
}

TEST(Flags, SplitsAsAShellDoes) {
  EXPECT_THAT(splitWords(R"(cc -DS='"a b"' "-DT=\"c\n\"" a\ b.c '' '\')", Quoting::Shell),
              ElementsAre("cc", "-DS=\"a b\"", R"(-DT="c\n")", "a b.c", "", "\\"));
  const Words awkward{"a b", "\"", "\\", "'"};
  EXPECT_EQ(splitWords(responseFileText(awkward), Quoting::ResponseFile), awkward);
}

TEST(Flags, AValueIsNoInput) {
  Words inputs;
  for (const Argument& argument :
       parseArguments(splitWords("-mllvm x.c -include y.c -MF z.c -MT t -o o.c -Xclang -include-pch -Xclang "
                                 "p -I i -Ij -z now a.c -lm b.o",
                                 Quoting::Shell))) {
    if (argument.role == Role::Input) inputs.push_back(argument.value);
  }
  EXPECT_THAT(inputs, ElementsAre("a.c", "b.o"));
}

TEST_F(Index, AFolderNeedsNoFlags) {
  write({{"include/lib/api.h", "#include \"detail.h\"\n"},
         {"private/detail.h", "#define ONE 1\n"},
         {"out/CMakeCache.txt", ""},
         {"out/config.h", "#define TWO 2\n"},
         {"out/generated.c", "int generated(void) { return 0; }"},
         {".hidden/h.c", "int hidden(void) { return 0; }"},
         {"src/a.c",
          "#include <lib/api.h>\n#include \"config.h\"\nstatic int unused(int new) { return ONE + TWO; }"},
         {"src/b.cpp", "namespace n { inline int b(int x) { return x; } }"}});
  const Indexed indexed = folder();
  EXPECT_THAT(functions(indexed), ElementsAre("src/a.c:unused", "src/b.cpp:n::b"));
  EXPECT_EQ(indexed.codeBase.name, "project");
  EXPECT_EQ(wire::encode(*workspace_.codeBase("project")), wire::encode(indexed.codeBase));
  for (const Unit& unit : indexed.codeBase.units)
    EXPECT_THAT(workspace_.bitcode(unit.digest), StartsWith("BC"));
}

TEST_F(Index, TakesTheNearestHeaderAndNeverHidesTheSystems) {
  write({{"a/inc/util.h", "#define NAME fromA\n"},
         {"b/inc/util.h", "#define NAME fromB\n"},
         {"b/inc/string.h", "#error not the system's\n"},
         {"a/src/util.c", "#include <util.h>\nint NAME(void) { return 1; }"},
         {"b/src/util.c", "#include <util.h>\n#include <string.h>\nint NAME(void) { return 1; }"}});
  EXPECT_THAT(functions(folder()), ElementsAre("a/src/util.c:fromA", "b/src/util.c:fromB"));
  EXPECT_THAT(functions(run({.paths = {root_ / "a/src/util.c"}})), ElementsAre("a/src/util.c:fromA"));
}

TEST_F(Index, ChoosesAStandardThatCompiles) {
  write({{"c23.c", "bool c23(int* p) { return p == nullptr; }"},
         {"cxx20.cpp",
          "template <class T> concept Any = true;\nconsteval int one() { return 1; }\n"
          "int cxx20() { return one(); }"},
         {"cxx98.cpp", "int cxx98() throw(int) { register int x = 1; return x; }"},
         {"gnu.c", "#include <string.h>\nchar* gnu(char* s) { return strchrnul(s, 1); }"},
         {"old.c", "old(x) { return undeclared(x); }"},
         {"own.c", "#include <stdio.h>\nint getline(char* s) { return *s; }"}});
  EXPECT_THAT(functions(folder()), ElementsAre("c23.c:c23", "cxx20.cpp:cxx20", "cxx98.cpp:cxx98", "gnu.c:gnu",
                                               "old.c:old", "own.c:getline"));
}

TEST_F(Index, AStandardAppliesToItsOwnLanguage) {
  write({{"a.c", "int a(void) { return N; }"},
         {"b.cpp", "static_assert(__cplusplus == 201402L, \"\");\n#include \"n.h\"\nint b() { return N; }"},
         {"inc/n.h", ""}});
  const Indexed indexed = folder({"-std=c++14", "-DN=1"});
  EXPECT_THAT(functions(indexed), ElementsAre("a.c:a", "b.cpp:b"));
  EXPECT_THAT(indexed.notes, IsEmpty());
}

TEST_F(Index, AFolderOfHeadersWorks) {
  write({{"all.hpp", "#pragma once\nusing Number = int;\n#include \"detail/part.hpp\"\n"},
         {"detail/part.hpp", "inline Number part(Number x) { return x; }"},
         {"classes.h", "class A { int get() { return 1; } };\nA a;"},
         {"declarations.h", "undefined_type f(void);"},
         {"plain.h", "inline int plain(int new) { return new; }"},
         {"single.h", "#ifdef SINGLE_IMPLEMENTATION\nint single(void) { return 1; }\n#endif\n"}});
  EXPECT_THAT(functions(folder()), UnorderedElementsAre("detail/part.hpp:part", "classes.h:A::get",
                                                        "plain.h:plain", "single.h:single"));
}

TEST_F(Index, LeavesAloneAHeaderForAnotherPlatform) {
  write({{"a.c", "#ifdef __arm__\n#include \"arm.h\"\n#endif\nint a(int x) { return x; }"},
         {"arm.h", "static word arm(word x) { return x; }"}});
  EXPECT_THAT(functions(folder()), ElementsAre("a.c:a"));
}

TEST_F(Index, AnUnconfiguredProjectGetsAnEmptyConfigurationUntilItHasItsOwn) {
  write({{"src/a.c", "#include <config.h>\nint NAME(int x) { return x; }"}});
  const Indexed indexed = folder();
  EXPECT_THAT(functions(indexed), ElementsAre("src/a.c:NAME"));
  EXPECT_THAT(indexed.notes, ElementsAre(HasSubstr("stand-ins for what the build provides (config.h)")));
  write({{"config.h", "#define NAME configured\n"}});
  EXPECT_THAT(functions(folder()), ElementsAre("src/a.c:configured"));
}

TEST_F(Index, MakesAStandInForAHeaderFromItsTemplate) {
  write({{"lib/build.h.in",
          "#cmakedefine FAST 1\r\n#cmakedefine01 SAFE\r\n#define SIZE @SIZE@\r\n#define NAME \"@NAME@\"\r\n"
          "#include \"port.h\"\r\n"},
         {"lib/port.h.cmake", "#if @HAS_NUMBER@\n#else\ntypedef int Number;\n#endif"},
         {"a.c",
          "#include <lib/build.h>\n#if !defined FAST && defined SAFE && !SAFE && !defined SIZE\n"
          "Number plain(int at) { return NAME[at]; }\n#endif"}});
  const Indexed indexed = folder();
  EXPECT_THAT(functions(indexed), ElementsAre("a.c:plain"));
  EXPECT_THAT(indexed.notes, ElementsAre(HasSubstr("(build.h, port.h)")));
}

TEST_F(Index, KeepsTheLongLinesOfAHeadersTemplate) {
  write({{"banner.h.in", "#define BANNER \"" + std::string(50'000, 'x') + "\"\n"},
         {"a.c", "#include <banner.h>\nint letter(int at) { return BANNER[at]; }"}});
  EXPECT_THAT(functions(folder()), ElementsAre("a.c:letter"));
}

TEST_F(Index, DefinesTheTextMacrosOfABuildButNoNumbers) {
  write(
      {{"a.c", "int puts(const char*);\nint about(void) { return puts(\"a \" VERSION) + puts(LOCALEDIR); }"},
       {"b.c", "int isOld(int version) { return version < API_VERSION; }"},
       {"c.c", "int level(void) { return VERSION; }"}});
  const Indexed indexed = folder();
  ASSERT_THAT(indexed.codeBase.units, SizeIs(1));
  EXPECT_EQ(indexed.codeBase.units[0].functions.at(0).name, "about");
  EXPECT_THAT(indexed.notes, ElementsAre(HasSubstr("(LOCALEDIR, VERSION)")));
  ASSERT_THAT(indexed.codeBase.failures, SizeIs(2));
  EXPECT_THAT(indexed.codeBase.failures[1].reason, HasSubstr("undeclared identifier 'VERSION'"));
}

TEST_F(Index, ReportsTheErrorOfACxxHeaderAndNotThatOfTryingItAsC) {
  write({{"a.c", "int one(int x) { return x; }"},
         {"b.h", "#include <cstddef>\nclass Box { std::size_t size() { return missing; } };"}});
  const Indexed indexed = folder();
  ASSERT_THAT(indexed.codeBase.failures, SizeIs(1));
  EXPECT_THAT(indexed.codeBase.failures[0].reason, HasSubstr("'missing'"));
}

TEST_F(Index, AFileIsIndexedOnceHoweverItIsReached) {
  write(
      {{"real/a.c", "typedef int T;\n#include \"part.c\"\n"}, {"real/part.c", "T part(T x) { return x; }"}});
  fs::create_symlink("real/a.c", root_ / "link.c");
  fs::create_directory_symlink(".", root_ / "loop");
  EXPECT_THAT(functions(run({.paths = {root_, root_ / "real/a.c"}})), ElementsAre("real/part.c:part"));
}

TEST_F(Index, KeepsUsedFunctionsWhenAnUnusedOneCannotBeCompiled) {
  write({{"a.c",
          "__attribute__((target(\"avx2\"), always_inline)) static inline int wide(void) { return 1; }\n"
          "static inline int unused(void) { return wide(); }\nint used(int x) { return x; }"}});
  EXPECT_THAT(functions(folder()), ElementsAre("a.c:used"));
}

TEST_F(Index, AFileThatFailsIsListedWithItsFirstError) {
  write({{"bad.cpp", "consteval int one() { return 1; }\nint bad() { return missing; }"},
         {"good.c", "int good(void) { return 1; }"},
         {"lost.c", "#include \"nowhere.h\"\n"}});
  const Indexed indexed = folder();
  EXPECT_THAT(functionsOf(indexed.codeBase), ElementsAre("good.c:good"));
  EXPECT_THAT(indexed.codeBase.failures,
              ElementsAre(FieldsAre(root_ / "bad.cpp",
                                    EndsWith(":2:20: error: use of undeclared identifier 'missing'")),
                          FieldsAre(root_ / "lost.c", EndsWith("'nowhere.h' file not found"))));
  EXPECT_THAT(indexed.notes, ElementsAre(HasSubstr("-I FOLDER")));
}

TEST_F(Index, KeepsAHeadersFunctionOnlyWhereItIsUsedOrRun) {
  write({{"a.h",
          "static inline int inner(int n) { return n + 1; }\nstatic inline int outer(int n) { return "
          "inner(n) * 2; }\n"},
         {"calls.c", "#include \"a.h\"\nint one(int n) { return inner(n); }\nint two(void) { return 2; }"},
         {"small.c", "#include \"a.h\"\n"},
         {"table.c", "#include \"a.h\"\nint (*table[])(int) = {outer};\nint three(void) { return 3; }"},
         {"unused.c", "#include \"a.h\"\nint four(void) { return 4; }"}});
  const Indexed indexed = folder();
  std::vector<std::size_t> counts;
  for (const Unit& unit : indexed.codeBase.units) counts.push_back(unit.functions.size());
  EXPECT_THAT(counts, ElementsAre(3, 2, 3, 1));
}

TEST_F(Index, CompilesAgainOnlyWhatChanged) {
  write({{"sp ace#$/é.h", "#define NAME before\n"},
         {"a.c", "#include \"sp ace#$/é.h\"\nint NAME(void) { return 1; }"},
         {"b.c", "int b(void) { return 1; }"}});
  const Indexed first = folder();
  const Indexed second = folder();
  EXPECT_EQ(first.unchanged, 0U);
  EXPECT_EQ(second.unchanged, 2U);
  EXPECT_EQ(wire::encode(first.codeBase), wire::encode(second.codeBase));

  write({{"sp ace#$/é.h", "#define NAME after_\n"}});
  const Indexed edited = folder();
  EXPECT_EQ(edited.unchanged, 1U);
  EXPECT_THAT(functions(edited), ElementsAre("a.c:after_", "b.c:b"));
  EXPECT_THAT(functions(folder({"-Db=c"})), ElementsAre("a.c:after_", "b.c:c"));
}

TEST_F(Index, ADatabaseOfGccsIsIndexed) {
  write({{"src/a.c",
          "#include <n.h>\n_Static_assert(sizeof S == 4, \"\");\nint NAME(void) { int unused; return N; }"},
         {"src/b.c", "namespace n { int b() { return FORCED; } }"},
         {"inc/n.h", "#define N 1\n"},
         {"inc/forced.h", "#define FORCED 1\n"},
         {"inc/forced.h.gch", "gpch"},
         {"build/flags.rsp", "-I../inc -DNAME=server"}});
  writeDatabase(R"([
    {"directory": "@/build", "file": "../src/a.c", "command":
     "ccache gcc -I ../inc -DS='\"a b\"' -DNAME=client -fno-lifetime-dse -Wall -Werror -O2 -flto -MD -MF a.d -mfpmath=both -fdebug-prefix-map=/=/gone/ -gsimple-template-names -c ../src/a.c -o a.o"},
    {"directory": "@/build", "file": "@/src/a.c", "arguments": ["gcc", "-DS=\"a b\"", "@flags.rsp", "-c", "../src/a.c"]},
    {"directory": "@/build", "file": "../src/b.c", "command": "g++ -include ../inc/forced.h -std=c++99 -c ../src/b.c"},
    {"directory": "@/build", "file": "../src/start.S", "command": "gcc -c ../src/start.S"}])");
  const Indexed indexed = database();
  EXPECT_THAT(functions(indexed), ElementsAre("src/a.c:client", "src/a.c:server", "src/b.c:n::b"));
  EXPECT_THAT(indexed.notes, ElementsAre(EndsWith(": -fno-lifetime-dse -mfpmath=both -std=c++99")));
  EXPECT_EQ(indexed.codeBase.root, root_);
  EXPECT_EQ(shell("ls build").output, "compile_commands.json\nflags.rsp\n");
  EXPECT_THAT(functions(run({.paths = {root_ / "src/b.c"}, .compileDatabase = root_ / "build"})),
              ElementsAre("src/b.c:n::b"));
}

TEST_F(Index, ADatabaseWithBomAndCrlfReadsAsTheCleanOne) {
  write({{"a.c", "int a(void) { return 1; }"}});
  const std::string entries = R"({"directory": "@/", "file": "a.c", "command": "cc -c a.c"},
                                 {"directory": "@/", "file": "gone.c", "command": "cc -c gone.c"})";
  writeDatabase("[" + entries + "]");
  const CodeBase clean = database().codeBase;
  EXPECT_THAT(functionsOf(clean), ElementsAre("a.c:a"));
  EXPECT_THAT(clean.failures, ElementsAre(FieldsAre(root_ / "gone.c", "the file does not exist")));
  writeDatabase("\xEF\xBB\xBF[\r\n" + entries + "\r\n]\r\n");
  EXPECT_EQ(wire::encode(database().codeBase), wire::encode(clean));
}

TEST_F(Index, ABadDatabaseIsRefusedWithItsPlace) {
  const auto request = refusal({.compileDatabase = root_ / "build"});
  EXPECT_THAT(request, ThrowsMessage<InputError>(HasSubstr("CMAKE_EXPORT_COMPILE_COMMANDS")));
  for (const auto& [json, cause] :
       std::map<std::string, std::string>{{"[\n{\"directory\": ", "line 2"},
                                          {"{}", "not a list"},
                                          {"[]", "no entry"},
                                          {"[{\"directory\": \".\"}]", "entry 1"},
                                          {std::string(100'000, '['), "entry 1 is not an object"}}) {
    writeDatabase(json);
    EXPECT_THAT(request, ThrowsMessage<InputError>(HasSubstr(cause)));
  }
}

TEST_F(Index, ModulesSurviveArchivesAndLinking) {
  write({{"main.c", "int used(int); int shared(int);\nint main(void) { return used(0) + shared(0); }"},
         {"used.c", "int used(int x) { return x; }\nint collected(int x) { return x; }"},
         {"a_spare_with_a_long_name.c", "int spare(int x) { return x; }"},
         {"shared.c", "int shared(int x) { return x; }"}});
  mustRun(R"(clang-19 -g -fPIC -ffunction-sections -fpass-plugin="$PLUGIN" -fpass-plugin="$PLUGIN" -c *.c
             ar rcs lib.a used.o a_spare*.o; ar rcsT thin.a used.o a_spare*.o
             clang-19 -shared shared.o -o libshared.so
             for ld in bfd lld-19; do
               clang-19 -fuse-ld=$ld -Wl,--gc-sections main.o lib.a -L. -lshared -o $ld; LD_LIBRARY_PATH=. ./$ld
             done)");
  const Words inArchive{"a_spare_with_a_long_name.c:spare", "used.c:used", "used.c:collected"};
  const Words inProgram{"main.c:main", "used.c:used", "used.c:collected"};
  for (const auto& [file, expected] : std::map<std::string, Words>{{"shared.o", {"shared.c:shared"}},
                                                                   {"lib.a", inArchive},
                                                                   {"thin.a", inArchive},
                                                                   {"bfd", inProgram},
                                                                   {"lld-19", inProgram}}) {
    EXPECT_THAT(functions(run({.paths = {root_ / file}})), UnorderedElementsAreArray(expected)) << file;
  }
  EXPECT_THAT(shell("readelf -lW bfd").output, AllOf(HasSubstr(".text"), Not(HasSubstr(".saber.modules"))));

  const CodeBase linked = run({.paths = {root_ / "bfd", root_ / "libshared.so", root_ / "lib.a"}}).codeBase;
  ASSERT_EQ(linked.units.size(), 4U);
  EXPECT_THAT(linked.units[0].linkedInto, ElementsAre(root_ / "lib.a"));
  EXPECT_THAT(linked.units[2].linkedInto, ElementsAre(root_ / "bfd", root_ / "libshared.so"));
  EXPECT_THAT(linked.units[3].linkedInto, ElementsAre(root_ / "bfd", root_ / "lib.a"));
}

TEST_F(Index, AnUnfitBinaryNamesTheCure) {
  write({{"a.c", "int a(int x) { return x; }"}});
  mustRun(R"(clang-19 -c a.c -o plain.o; clang-19 -fpass-plugin="$PLUGIN" -c a.c -o bare.o
             clang-19 -g -flto -fpass-plugin="$PLUGIN" -c a.c -o lto.o)");
  EXPECT_THAT(refusal({.paths = {root_ / "plain.o"}}), ThrowsMessage<InputError>(HasSubstr("saber build")));
  EXPECT_THAT(refusal({.paths = {root_ / "lto.o"}}), ThrowsMessage<InputError>(HasSubstr("-flto")));
  EXPECT_THAT(run({.paths = {root_ / "bare.o"}}).codeBase.failures,
              ElementsAre(FieldsAre(_, HasSubstr("add -g"))));

  const std::string object = host::readFile(root_ / "bare.o");
  for (std::size_t size = 4; size < object.size(); size += 211) {
    write({{"cut.o", object.substr(0, size)}});
    EXPECT_THAT([&] { readBinary(root_ / "cut.o"); },
                ThrowsMessage<InputError>(HasSubstr("cut.o is damaged")));
  }
  mustRun("ar rcs lib.a bare.o");
  const std::string archive = host::readFile(root_ / "lib.a");
  for (std::size_t size = 20; size < archive.size() - 1; size += 53) {
    write({{"cut.a", archive.substr(0, size)}});
    EXPECT_THAT([&] { readBinary(root_ / "cut.a"); },
                ThrowsMessage<InputError>(HasSubstr("cut.a is damaged")))
        << size;
  }
}

TEST_F(Index, AnotherClangIsToldBothVersions) {
  write({{"clang.c", R"(#include <dlfcn.h>
    void LLVMGetVersion(unsigned* major, unsigned* minor, unsigned* patch) { *major = 17; }
    int main(int count, char** words) {
      char info[64];
      ((void (*)(void*))dlsym(dlopen(words[1], RTLD_NOW), "llvmGetPassPluginInfo"))(info);
    })"}});
  const host::Finished finished = shell(R"(clang-19 -rdynamic clang.c -o other; ./other "$PLUGIN")");
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.errors, AllOf(HasSubstr("for clang 19"), HasSubstr("clang 17 loaded it")));
}

TEST_F(Index, TheCommandsEndWithTheRightStatus) {
  for (const char* operands : {"missing.c", ".", "/dev/null", "-p ."}) {
    EXPECT_EQ(shell(fmt::format("saber index {}", operands)).status, 2) << operands;
  }
  EXPECT_FALSE(fs::exists(root_ / ".saber"));

  write({{"a.c", "int a(int x) { return x; }"}, {"b.c", "#error caf\xE9\n"}});
  const host::Finished partly = shell("saber index");
  EXPECT_EQ(partly.output, "Indexed project: 1 function in 1 file; 1 file failed.\n");
  EXPECT_THAT(partly.errors, HasSubstr("b.c was not indexed"));
  EXPECT_THAT(shell("saber index --format json").output, HasSubstr("\"unchanged\": 1"));
  EXPECT_EQ(shell("saber index b.c").status, 3);
  EXPECT_THAT(functionsOf(stored()), ElementsAre("a.c:a"));

  EXPECT_THAT(shell("saber forget other").errors, HasSubstr("holds project"));
  EXPECT_EQ(shell("saber forget project").status, 0);
  EXPECT_EQ(shell("saber forget project").status, 2);
}

}  // namespace
}  // namespace saber::instrument
