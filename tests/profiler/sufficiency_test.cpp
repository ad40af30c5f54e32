// evidence/sufficiency.h: when agreement is enough to call two functions the same.
#include "evidence/sufficiency.h"

#include "tests/profiler/fixture.h"

namespace saber::profiler::testing {
namespace {

// Evidence that is just enough.
struct PairEvidence {
  evidence::Comparison comparison{.mapping = {.inputs = {{0, 0}}},
                                  .agreed = 100,
                                  .distinctInputs = 100,
                                  .beyondChance = {.kappa = 1, .bits = 10},
                                  .searched = true};
  std::array<evidence::Study, 2> studies;

  evidence::Side& side(evidence::SideIndex index) { return comparison.sides[index]; }
  void agreeOn(std::uint32_t inputs, std::uint64_t calls) {
    comparison.distinctInputs = inputs;
    comparison.agreed = calls;
  }
  std::optional<evidence::MissingEvidence> missing() const {
    return evidence::missingEvidence(comparison, studies[0], studies[1]);
  }
};

TEST(Sufficiency, EachRuleHoldsUpToItsThreshold) {
  using enum evidence::MissingEvidence::Kind;
  struct Case {
    const char* what;
    void (*change)(PairEvidence&);
    std::optional<evidence::MissingEvidence::Kind> lacks;
    evidence::SideIndex side = 0;
  };
  // clang-format off
  const Case cases[] = {
      {"no change", [](auto&) {}, {}},
      {"no mapping", [](auto& e) { e.comparison.failure = evidence::MappingFailure::NoOutputsPaired; }, NoMapping},
      {"the first varies", [](auto& e) { e.studies[0].varies = true; }, Nondeterministic, 0},
      {"the second varies", [](auto& e) { e.studies[1].varies = true; }, Nondeterministic, 1},
      {"half reached", [](auto& e) { e.studies[1].reach = {50, 100}; }, {}},
      {"under half reached", [](auto& e) { e.studies[1].reach = {49, 100}; }, LowReach, 1},
      {"a lone input", [](auto& e) { e.side(1).unmatchedInputs.resize(1); }, UnmatchedInput, 1},
      {"a lone output", [](auto& e) { e.side(0).unmatchedOutputs.resize(1); }, UnmatchedOutput, 0},
      {"an unreadable output", [](auto& e) { e.side(1).unreadableOutput = {Cause::UnfollowedGlobals}; }, UnmatchedOutput, 1},
      {"70% of its own branches", [](auto& e) { e.side(0).own = {70, 100}; }, {}},
      {"69% of its own branches", [](auto& e) { e.side(0).own = {69, 100}; }, LowOwnCoverage, 0},
      {"one branch missed", [](auto& e) { e.side(1).own = {1, 2}; }, {}},
      {"two branches missed", [](auto& e) { e.side(1).own = {2, 4}; }, LowOwnCoverage, 1},
      {"80% shared", [](auto& e) { e.side(1).shared = {80, 100}; }, {}},
      {"79% shared", [](auto& e) { e.side(1).shared = {79, 100}; }, LowSharedCoverage, 1},
      {"an untaken branch", [](auto& e) { e.side(1).untakenBranches = {0}; }, UntakenBranch, 1},
      {"an untaken branch of a callee", [](auto& e) { e.side(1).callees = {5, 6}; }, UntakenCalleeBranch, 1},
      {"the same with other constants", [](auto& e) { e.side(1).callees = {5, 6}; e.comparison.differInConstants = true; }, UntakenBranchForConstants, 1},
      {"no inputs", [](auto& e) { e.comparison.readsInputs = false; e.agreeOn(1, 1); e.comparison.beyondChance = {}; }, {}},
      {"unstable", [](auto& e) { e.comparison.unstable = true; }, Unstable},
      {"9 bits", [](auto& e) { e.comparison.beyondChance.bits = 9; }, ChanceAgreement},
      {"few bits from few inputs", [](auto& e) { e.agreeOn(4, 800); e.comparison.beyondChance.bits = 4; }, {}},
      {"no bits from few inputs", [](auto& e) { e.agreeOn(4, 800); e.comparison.beyondChance.bits = 0; }, ChanceAgreement},
      {"99 inputs", [](auto& e) { e.agreeOn(99, 100); }, FewInputs},
      {"4 inputs, 200 times each", [](auto& e) { e.agreeOn(4, 800); }, {}},
      {"4 inputs, less often", [](auto& e) { e.agreeOn(4, 799); }, FewInputs},
      {"3 inputs", [](auto& e) { e.agreeOn(3, 100'000); }, FewInputs},
      {"4 inputs of a wider domain", [](auto& e) { e.agreeOn(4, 800); e.side(1).handlesMore = true; }, FewInputs},
      {"no full search", [](auto& e) { e.comparison.searched = false; }, UnfinishedSearch},
      {"a study comes before the pair", [](auto& e) { e.studies[1].varies = e.comparison.unstable = true; }, Nondeterministic, 1},
      {"coverage comes before inputs", [](auto& e) { e.agreeOn(1, 1); e.side(1).own = {0, 9}; }, LowOwnCoverage, 1},
  };
  // clang-format on
  for (const Case& each : cases) {
    SCOPED_TRACE(each.what);
    PairEvidence pair;
    each.change(pair);
    const auto missing = pair.missing();
    EXPECT_EQ(missing ? std::optional(missing->kind) : std::nullopt, each.lacks);
    EXPECT_EQ(missing ? missing->side : 0, each.side);
  }
}

TEST(Sufficiency, ForgivesACalleeOnlyAfterALongSearchThatOftenEnteredIt) {
  const auto coveredOfSix = [](const evidence::Comparison& comparison, std::uint64_t callsOfCallee) {
    const std::array callees{evidence::UnsharedCallee{{5, 6}, callsOfCallee}};
    const evidence::Coverage coverage = evidence::coverageOf(callees, comparison);
    EXPECT_EQ(coverage.total, 6U);
    return coverage.covered;
  };
  EXPECT_EQ(coveredOfSix({.agreed = 5'000}, 500), 6U);
  EXPECT_EQ(coveredOfSix({.agreed = 4'999}, 500), 5U);
  EXPECT_EQ(coveredOfSix({.agreed = 5'000}, 499), 5U);
  EXPECT_EQ(coveredOfSix({.agreed = 5'000, .differInConstants = true}, 500), 5U);
}

TEST(Sufficiency, GivesTheCoverageThatFellShort) {
  PairEvidence pair;
  pair.side(1).own = {9, 10};
  pair.side(1).shared = {3, 12};
  EXPECT_EQ(pair.missing().value().coverage.covered, 3U);
  EXPECT_EQ(pair.missing().value().coverage.total, 12U);
}

TEST(Sufficiency, CoverageAloneAsksForNeitherManyInputsNorAFullSearch) {
  EXPECT_FALSE(evidence::missingCoverage({.agreed = 2, .distinctInputs = 2, .beyondChance = {.bits = 2}}));
}

}  // namespace
}  // namespace saber::profiler::testing
