#include "tests/index/project.h"

namespace saber::instrument {
namespace {

using namespace ::testing;

class Wrapper : public testing::Project {
protected:
  Wrapper() {
    write({{"main.c", "int lib(int);\nint main(void) { return lib(0); }\n"},
           {"lib.c", "int lib(int x) { return x * 2; }\n"}});
  }

  std::vector<std::string> built(const std::string& script) const {
    write({{"build.sh", script}});
    mustRun("saber build -- sh -e build.sh");
    for (const FailedFile& failure : stored().failures) ADD_FAILURE() << failure.reason;
    return functionsOf(stored());
  }

  // Everything that can be seen of a command: both streams, the status and the files that it leaves.
  std::string effectsOf(const std::string& compiler, const std::string& arguments) const {
    const host::Finished finished = shell("rm -rf run; mkdir run; cd run; echo 'int x;' | " + compiler + " " +
                                          arguments + " || echo status $?; ls -A");
    return finished.output + "\nstderr: " + finished.errors;
  }

  const std::vector<std::string> both_{"lib.c:lib", "main.c:main"};
};

TEST_F(Wrapper, BehavesAsPlainClang) {
  write({{"warns.c", "int warns(void) { int unused; }"},
         {"bad.c", "int bad = ;"},
         {"a.hpp", "int a();"},
         {"start.s", "nop\n"}});
  for (const char* arguments : {"",
                                "--version",
                                "-print-prog-name=ld",
                                "-E ../lib.c",
                                "-M ../lib.c",
                                "-O2 -S ../lib.c -o -",
                                "-x c - -c",
                                "-c ../lib.c -o /dev/null",
                                "-x c++-header ../a.hpp -o a.pch",
                                "-Wall -c ../warns.c",
                                "-c ../bad.c",
                                "-Wall -Werror -c ../warns.c",
                                "-c ../missing.c",
                                "-fno-lifetime-dse -c ../lib.c",
                                "-MD -c ../lib.c",
                                "-Werror -c ../start.s",
                                "-c ../lib.c -lm",
                                "-gsplit-dwarf -c ../lib.c",
                                "-c ../lib.c -o",
                                "@missing"}) {
    EXPECT_EQ(effectsOf("saber-cc", arguments), effectsOf("clang-19", arguments)) << arguments;
  }
}

TEST_F(Wrapper, LeavesDebugInformationOnlyIfAskedFor) {
  EXPECT_THAT(shell("saber-cc -c lib.c; readelf -SW lib.o").output,
              AllOf(HasSubstr(".saber.modules"), Not(HasSubstr(".debug_info"))));
  EXPECT_THAT(shell("saber-cc -g -c lib.c; readelf -SW lib.o").output, HasSubstr(".debug_info"));
}

TEST_F(Wrapper, ExpandsResponseFiles) {
  write({{"outer", "-c @inner\n"},
         {"inner", R"("my file.c" -o 'my file.o' "-DS=\"a b\"")"},
         {"my file.c", "_Static_assert(sizeof S == 4, \"\"); int mine(int x) { return x; }"}});
  EXPECT_THAT(built("$CC @outer"), ElementsAre("my file.c:mine"));
}

TEST_F(Wrapper, CompilesAndLinksInOneStep) {
  write({{"a.cpp", "int b(int);\nint main() { try { return b(0); } catch (int) { return 0; } }"},
         {"b.cpp", "int b(int x) { throw x; }"}});
  EXPECT_THAT(built("$CXX -Werror -mllvm -inline-threshold=9 a.cpp b.cpp -o app; ./app"),
              ElementsAre("a.cpp:main", "b.cpp:b"));
  EXPECT_THAT(stored().units.at(1).linkedInto, ElementsAre(root_ / "app"));
}

TEST_F(Wrapper, IndexesWhateverTheFlags) {
  for (const std::string flags : {"-flto -fuse-ld=lld-19 -O2", "-g0 -fno-exceptions -s", "-fsanitize=address",
                                  "-ffile-prefix-map=$PWD=/gone -gline-tables-only"}) {
    EXPECT_EQ(built("rm -f *.o app; $CC " + flags + " -c lib.c; $CC " + flags + " main.c lib.o -o app"),
              both_)
        << flags;
  }
}

TEST_F(Wrapper, UsesAHeaderPrecompiledWithOptimisation) {
  write({{"pre.h", "#include <string.h>\n"}});
  EXPECT_THAT(built("F='-O2 -Werror -D_FORTIFY_SOURCE=2'; $CC $F pre.h -o pre.pch; $CC $F -include-pch "
                    "pre.pch -c lib.c"),
              ElementsAre("lib.c:lib"));
}

TEST_F(Wrapper, CompilesPlainlyWhatNeedsOptimisationAndSaysWhy) {
  write({{"lib.c", "#ifndef __OPTIMIZE__\n#error optimise me\n#endif\nint lib(int x) { return x; }"}});
  mustRun("saber build -- sh -ec '$CC -O2 -c lib.c; $CC -O2 main.c lib.o; ./a.out'");
  EXPECT_THAT(functionsOf(stored()), ElementsAre("main.c:main"));
  EXPECT_THAT(stored().failures, ElementsAre(FieldsAre(root_ / "lib.c", HasSubstr("optimise me"))));
}

TEST_F(Wrapper, LinksStrictSharedLibraries) {
  write({{"lib.c",
          "static int inner(int x) { return x; }\n"
          "__attribute__((visibility(\"default\"))) int lib(int x) { return inner(x); }"},
         {"lib.map", "V1 { global: lib; local: *; };"},
         {"main.c",
          "#include <dlfcn.h>\n"
          "int main(void) { return ((int (*)(int))dlsym(dlopen(\"./lib.so\", RTLD_NOW), \"lib\"))(0); }"}});
  EXPECT_THAT(built("$CC -shared -fPIC -fvisibility=hidden -Wl,--no-undefined,--version-script=lib.map lib.c "
                    "-o lib.so\n"
                    "$CC main.c -o app; ./app"),
              UnorderedElementsAre("lib.c:inner", "lib.c:lib", "main.c:main"));
}

TEST_F(Wrapper, CMakeWithNinjaInTwoSteps) {
  write({{"CMakeLists.txt",
          "cmake_minimum_required(VERSION 3.16)\nproject(p C)\nadd_library(lib SHARED lib.c)\n"
          "add_executable(app main.c)\ntarget_link_libraries(app lib)\n"}});
  EXPECT_THAT(shell("saber build -- cmake -G Ninja -B out").errors, HasSubstr("only tried the compiler"));
  EXPECT_EQ(built("cmake --build out; out/app"), both_);
  EXPECT_THAT(stored().units.at(0).linkedInto, ElementsAre(root_ / "out/app", root_ / "out/liblib.so"));
}

TEST_F(Wrapper, Meson) {
  write({{"meson.build",
          "project('p', 'c')\nexecutable('app', 'main.c', link_with: static_library('lib', 'lib.c'))\n"}});
  EXPECT_EQ(built("meson setup out; ninja -C out; out/app"), both_);
}

TEST_F(Wrapper, AutoconfFindsWhatItFindsWithPlainClang) {
  write({{"configure.ac",
          "AC_INIT([p], [1])\nAC_PROG_CC\nAC_CHECK_FUNCS([strlen no_such_function])\n"
          "AC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n"},
         {"Makefile.in", "CC = @CC@\nCFLAGS = @CFLAGS@ @DEFS@\nmain: main.o lib.o\n"}});
  mustRun("autoconf");
  const std::string plain = shell("./configure -q CC=clang-19; grep ^CFLAGS Makefile").output;
  EXPECT_EQ(built("./configure -q; make; ./main"), both_);
  EXPECT_THAT(shell("grep ^CFLAGS Makefile").output, AllOf(Eq(plain), HasSubstr("HAVE_STRLEN")));
}

class Make : public Wrapper {
protected:
  Make() {
    write({{"Makefile",
            "app: main.o lib.a; $(CC) $^ -o $@\nlib.a: lib.o; ar rcs $@ $^\n"
            "clean:; rm -f *.o *.a app\n"}});
  }
};

TEST_F(Make, AnIncrementalBuildLosesNothingAndKeepsNothingStale) {
  EXPECT_EQ(shell("saber build -j2 -- make -j4").output, "Indexed project: 2 functions in 2 files.\n");
  EXPECT_EQ(shell("saber build -j2 -- make").output,
            "Indexed project: 2 functions in 2 files (2 unchanged).\n");
  write({{"lib.c", "int edited(int x) { return x; }"}});
  EXPECT_THAT(built("make -B lib.o"), ElementsAre("lib.c:edited", "main.c:main"));
  EXPECT_THAT(built("rm lib.c"), ElementsAre("main.c:main"));
}

TEST_F(Make, ObjectsThatCcacheRestoresAreIndexed) {
  const std::string script = "make clean; make CC=\"ccache $CC\" lib.a";
  EXPECT_THAT(built(script), ElementsAre("lib.c:lib"));
  mustRun("rm -r .saber");
  EXPECT_THAT(built(script), ElementsAre("lib.c:lib"));
  EXPECT_EQ(
      shell("ccache --print-stats | awk '/^(direct|preprocessed)_cache_hit/ { n += $2 } END { print n }'")
          .output,
      "1\n");
}

TEST_F(Make, AFailingBuildEndsWithItsStatusAndKeepsWhatWasIndexed) {
  EXPECT_THAT(built("make lib.o"), ElementsAre("lib.c:lib"));
  EXPECT_EQ(shell("saber build -- sh -c 'make main.o; exit 7'").status, 7);
  EXPECT_THAT(functionsOf(stored()), ElementsAre("lib.c:lib"));
  EXPECT_EQ(built("true"), both_);
}

TEST_F(Make, ABuildThatWasKilledIsNotLost) {
  EXPECT_EQ(shell("mkdir tmp; exec env TMPDIR=$PWD/tmp SABER=$$ saber build -j1 -- sh -c 'make lib.a; kill "
                  "-9 $SABER'")
                .status,
            137);
  EXPECT_THAT(built("make lib.a"), ElementsAre("lib.c:lib"));
}

TEST_F(Make, ABuildThatIgnoresCcSaysWhatToDo) {
  const host::Finished finished = shell("saber build -- make CC=clang-19");
  EXPECT_EQ(finished.status, 3);
  EXPECT_THAT(finished.errors, HasSubstr("make CC=saber-cc"));
  EXPECT_EQ(shell("saber build -- no-such-program").status, 2);
}

}  // namespace
}  // namespace saber::instrument
