// What real sources bring: namesakes, unusual constructs, state, and functions that misbehave.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>

#include "tests/end_to_end/harness.h"

namespace saber::testing {
namespace {

using namespace ::testing;
using Json = nlohmann::json;

const std::filesystem::path kPrograms = "tests/end_to_end/programs";

void expectReasonsForAllSkipped(const Findings& found) {
  for (const Json& function : found.json().at("functions")) {
    EXPECT_EQ(function.at("reason").is_string(), function.at("status") != "analysed") << function;
  }
  for (const Json& codeBase : found.json().at("codebases"))
    EXPECT_THAT(codeBase.at("failed_files"), IsEmpty());
}

void expectNoCloneOfItself(const Findings& found) {
  std::map<Json, std::pair<Json, Json>> places;
  for (const Json& function : found.json().at("functions"))
    places[function.at("id")] = {function.at("file"), function.at("line")};
  for (const Json& clone : found.json().at("clones")) {
    EXPECT_NE(places[clone.at("subject")], places[clone.at("candidate")]);
  }
  for (const Json& group : found.json().at("groups")) {
    std::set<std::pair<Json, Json>> seen;
    for (const Json& member : group.at("members"))
      EXPECT_TRUE(seen.insert(places[member]).second) << places[member].first;
  }
}

TEST(Identity, NamesakesAreKeptApartAndNothingIsItsOwnClone) {
  const Project project;
  project.copy(kPrograms / "identity");
  std::filesystem::create_symlink("twins.c", project.path() / "identity/link.c");
  const Findings found = project.detect({"identity"});

  EXPECT_TRUE(found.grouped("a/util.c:convert", "like_a"));
  EXPECT_TRUE(found.grouped("b/util.c:convert", "like_b"));
  EXPECT_FALSE(found.grouped("a/util.c:convert", "b/util.c:convert"));
  EXPECT_TRUE(found.grouped("a/solution.cpp:Solution::solve", "solved_a"));
  EXPECT_TRUE(found.grouped("b/solution.cpp:Solution::solve", "solved_b"));
  EXPECT_THAT(found.functionsNamed("main"), SizeIs(2));
  EXPECT_THAT(found.functionsNamed("rotate"), SizeIs(1));
  expectNoCloneOfItself(found);

  const host::Finished ambiguous = project.saber({"compare", "convert", "like_a"});
  EXPECT_EQ(ambiguous.status, 2);
  EXPECT_THAT(ambiguous.errors, AllOf(HasSubstr("a/util.c"), HasSubstr("b/util.c")));
}

TEST(Identity, OneFileBuiltInTwoWaysIsTwoFunctions) {
  const Project project;
  project.write("port.c",
                "unsigned port(unsigned x) {\n#ifdef CLIENT\n  return x % 7 + 1000;\n#else\n  return x % 9 + "
                "80;\n#endif\n}\n");
  project.write("twins.c",
                "unsigned client(unsigned x) { return 1000 + x % 7; }\nunsigned server(unsigned x) { return "
                "80 + x % 9; }\n");
  Json database = Json::array();
  for (const auto& [file, flag] :
       {std::pair("port.c", "-DCLIENT"), {"port.c", "-DSERVER"}, {"twins.c", "-O2"}}) {
    database.push_back(
        {{"directory", project.path().string()}, {"file", file}, {"arguments", {"cc", flag, "-c", file}}});
  }
  project.write("compile_commands.json", database.dump());
  project.output({"index", "-p", "."});

  const Findings found = project.detect({});
  ASSERT_THAT(found.functionsNamed("port"), SizeIs(2));
  ASSERT_THAT(found.json().at("groups"), SizeIs(2));
  for (const Json& group : found.json().at("groups")) EXPECT_THAT(group.at("members"), SizeIs(2));
}

TEST(Identity, TwoArchivesThatDefineOneNameEachCallTheirOwn) {
  const Project project;
  project.write("a/f.c", "unsigned f(unsigned x) { return x % 7; }\n");
  project.write("b/f.c", "unsigned f(unsigned x) { return x % 9; }\n");
  project.write("a/use.c", "unsigned f(unsigned);\nunsigned use_a(unsigned x) { return f(x) + x / 2; }\n");
  project.write("b/use.c", "unsigned f(unsigned);\nunsigned use_b(unsigned x) { return f(x) + x / 2; }\n");
  project.write("twins.c",
                "unsigned like_a(unsigned x) { return x / 2 + x % 7; }\nunsigned like_b(unsigned x) { return "
                "x / 2 + x % 9; }\n");
  const host::Finished built = project.shell(
      "for d in a b; do (cd $d && saber-cc -c f.c use.c && ar rc lib.a f.o use.o) || exit; done");
  ASSERT_EQ(built.status, 0) << built.errors;
  project.output({"index", "a/lib.a", "b/lib.a", "twins.c"});

  const Findings found = project.detect({});
  EXPECT_TRUE(found.grouped("use_a", "like_a"));
  EXPECT_TRUE(found.grouped("use_b", "like_b"));
  EXPECT_FALSE(found.grouped("use_a", "use_b"));
}

TEST(Identity, PathsWithOneNameAreTwoCodeBases) {
  const Project project;
  project.write("a/src/f.c", "unsigned f(unsigned x) { return x % 7 + x / 2; }\n");
  project.write("b/src/f.c", "unsigned g(unsigned x) { return (x >> 1) + x % 7; }\n");
  const Findings found = project.detect({"a/src", "b/src"});
  EXPECT_EQ(found.function("f").at("codebase"), "a-src");
  EXPECT_TRUE(found.grouped("f", "g"));
}

TEST(Pass, UnusualConstructsRunRightOrAreSkippedWithAReason) {
  const Project project;
  project.copy(kPrograms / "pass");
  const Findings found = project.detect({"pass"});
  expectReasonsForAllSkipped(found);
  for (const std::string name :
       {"vectors", "variadic", "computed_goto", "assembly", "ifunc", "jump", "tail", "coroutine"}) {
    EXPECT_EQ(found.status("plain_" + name), "analysed");
    EXPECT_TRUE(found.status(name) == "skipped" || found.grouped(name, "plain_" + name)) << name;
  }
}

TEST(Jit, AnUndefinedFunctionStopsNoCaller) {
  const Project project;
  project.copy(kPrograms / "jit");
  const Findings found = project.detect({"jit"});
  expectReasonsForAllSkipped(found);
  EXPECT_EQ(found.status("countCalls"), "analysed");
  EXPECT_TRUE(found.grouped("digitFromString", "digitFromArithmetic"));
  EXPECT_TRUE(found.grouped("squareFromTable", "squareFromArithmetic"));
  for (const char* name : {"needsMissing", "needsMissingThroughCallee"})
    EXPECT_EQ(found.status(name), "analysed") << name;
}

TEST(Subject, MisbehaviourIsContainedAndTheRunGoesOn) {
  const Project project;
  project.copy(kPrograms / "subject");
  project.write("victim", "precious");
  project.write("victim.h", "#define VICTIM " + Json((project.path() / "victim").string()).dump() + "\n");
  const host::Finished run =
      project.saber({"detect", "--format", "json", "subject", "--", "-include", "victim.h"});
  ASSERT_EQ(run.status, 0) << run.errors;
  EXPECT_THAT(run.errors, Not(HasSubstr("noise")));
  EXPECT_EQ(project.read("victim"), "precious");

  const Findings found(Json::parse(run.output));
  expectReasonsForAllSkipped(found);
  EXPECT_TRUE(found.grouped("digits_by_loop", "digits_by_recursion"));
  EXPECT_THAT(found.json().at("groups"), SizeIs(1));
  for (const char* name : {"calls_getchar", "calls_fork", "calls_unlink"})
    EXPECT_EQ(found.status(name), "analysed") << name;
  for (const char* name :
       {"endless_loop", "endless_recursion", "endless_output", "huge_allocation", "calls_abort"}) {
    EXPECT_EQ(found.status(name), "skipped") << name;
  }
}

}  // namespace
}  // namespace saber::testing
