// Small pairs and branches whose answers are known.
#include <gmock/gmock.h>

#include "host/installation.h"
#include "tests/solver/questions.h"
#include "tests/support/source_tree.h"

namespace saber::testing {
namespace {

using solver::Reachability;
using ::testing::ElementsAre;

std::string summaryOf(const solver::Equivalence& answer) {
  if (const auto& proof = answer.proof) {
    if (proof->bound) return "bounded";
    if (!proof->coversOverflow) return "overflow";
    return proof->kind == solver::ProofKind::Identical ? "identical" : "solved";
  }
  if (answer.counterexamples.empty()) return "unproved";
  return answer.counterexamples.back().difference == solver::Difference::Outputs ? "differs" : "fault";
}

Snippet snippetOf(const std::string& file) {
  return {file, host::readFile(sourceTree() / "tests/solver/programs" / file)};
}

// A pair is named ANSWER_what_a and ANSWER_what_b.
void expectAnswersOfNames(const std::string& file) {
  const Snippet snippet = snippetOf(file);
  std::vector<NamePair> names;
  for (const Function& function : snippet.unit().functions) {
    if (function.name.ends_with("_a"))
      names.emplace_back(function.name, function.name.substr(0, function.name.size() - 1) + 'b');
  }
  ASSERT_FALSE(names.empty());
  const auto answers = solvePairs(snippet, snippet, names, solver::Effort::Full);
  for (std::size_t i = 0; i < names.size(); ++i)
    EXPECT_EQ(summaryOf(answers[i]), names[i].first.substr(0, names[i].first.find('_'))) << names[i].first;
}

TEST(KnownAnswers, PairsInC) {
  expectAnswersOfNames("pairs.c");
}

TEST(KnownAnswers, PairsInCpp) {
  expectAnswersOfNames("pairs.cpp");
}

TEST(KnownAnswers, TwoRevisionsDifferIfWhatTheyUseDoes) {
  const auto revision = [](const std::string& helper, const std::string& table, const std::string& state) {
    return Snippet("file.c", "static unsigned helper(unsigned n) { return n ^ " + helper + "; }\n" +
                                 "static const char table[] = {1, " + table + "};\nint state = " + state +
                                 ";\n" +
                                 "unsigned f(unsigned n) { return helper(n) + table[n & 1] + state; }\n");
  };
  const Snippet old = revision("1", "2", "3");
  const auto against = [&](const Snippet& other) {
    return summaryOf(solvePairs(old, other, {{"f", "f"}}, solver::Effort::Full).at(0));
  };
  EXPECT_EQ(against(revision("1", "2", "3")), "identical");
  EXPECT_EQ(against(revision("4", "2", "3")), "differs");
  EXPECT_EQ(against(revision("1", "4", "3")), "differs");
  EXPECT_EQ(against(revision("1", "2", "4")), "differs");
}

std::vector<Reachability> reachabilityOf(const std::string& source) {
  std::vector<Reachability> found;
  for (const solver::BranchAnswer& answer : solveBranches(Snippet("file.c", source), "f"))
    found.push_back(answer.reachability);
  return found;
}

TEST(KnownAnswers, Branches) {
  constexpr Reachability kDead = Reachability::Dead;
  constexpr Reachability kLive = Reachability::Reachable;
  EXPECT_THAT(reachabilityOf("int f(unsigned char n) { if (n * n % 4 == 2) return 1; return 0; }"),
              ElementsAre(kDead, kLive));
  EXPECT_THAT(
      reachabilityOf(
          "int f(unsigned n) { switch (n * (n + 1) & 1) { case 0: return 5; case 1: return 6; } return 0; }"),
      ElementsAre(kDead, kLive, kDead));
  // Callers and other functions can set a global.
  EXPECT_THAT(reachabilityOf("int mode; int f(void) { if (mode == 7) return 1; return 0; }"),
              ElementsAre(kLive, kLive));
  // Only overlapping arguments, or more rounds than are unrolled, take these.
  EXPECT_THAT(reachabilityOf("int f(int* p, int* q) { *p = 1; *q = 2; if (*p == 2) return 1; return 0; }"),
              ElementsAre(Reachability::Unknown, kLive));
  EXPECT_THAT(
      reachabilityOf("int f(int n) { for (int i = 0; i < n; i++) { if (i == 5000) return 1; } return 0; }"),
      ElementsAre(kLive, kLive, Reachability::Unknown, kLive));
}

TEST(KnownAnswers, AModelTakesItsBranch) {
  const Snippet snippet("file.c",
                        "int f(unsigned n) { if ((n ^ n >> 15) * 2654435761u == 77) return 1; return 0; }");
  const solver::Model model = solveBranches(snippet, "f").at(0).models.at(0);
  ASSERT_EQ(model.size(), 1U);
  EXPECT_EQ(model[0].path.variable, "n");
  const auto n = static_cast<std::uint32_t>(model[0].value.bits);
  EXPECT_EQ((n ^ n >> 15U) * 2654435761U, 77U);
}

TEST(BadRequest, GivesOneLineAndStatusOne) {
  const host::ScratchFolder folder;
  host::writeFile(folder / "request", "not a request");
  const host::Finished finished =
      host::run({.arguments = {host::installedPart("saber-solver"), folder / "request", folder / "answer"}});
  EXPECT_EQ(finished.status, 1);
  EXPECT_EQ(finished.errors, "malformed message\n");
}

}  // namespace
}  // namespace saber::testing
