#include <gtest/gtest.h>

#include "analysis/diff/conclusion.h"

namespace saber::diff {
namespace {

using evidence::CaveatKind;
using evidence::FunctionPair;
using evidence::Planning;
using similarity::Verdict;

constexpr FunctionPair kEdited{FunctionId{0}, FunctionId{2}};
constexpr FunctionPair kCaller{FunctionId{1}, FunctionId{3}};
constexpr std::uint32_t kLine = 7;

// A condition on one line of the new revision was edited. Its two outcomes are the goals.
EditEvidence editedCondition() {
  EditEvidence evidence{.edit = {kEdited}};
  evidence.lines.goals[kNew] = {{kEdited[kNew], 0}, {kEdited[kNew], 1}};
  for (const std::size_t goal : {0, 1})
    evidence.lines.requirements.push_back(
        {Requirement::Kind::BranchTaken, kNew, kEdited[kNew], kLine, {goal}});
  return evidence;
}

Trial agreeing(FunctionPair pair, std::vector<bool> goalsReached, Verdict verdict = Verdict::Inconclusive) {
  Trial trial{pair};
  trial.comparison.agreed = 1000;
  trial.comparison.searched = true;
  trial.comparison.sides[kNew].goalsReached = std::move(goalsReached);
  trial.judgement.verdict = verdict;
  return trial;
}

Trial differing(FunctionPair pair, Planning planning = Planning::Best) {
  Trial trial{pair, planning};
  trial.comparison.witness.emplace();
  trial.isAssumed = planning == Planning::Assumed;
  return trial;
}

EditEvidence helperThatDiffers(Trial ofCaller) {
  EditEvidence evidence = editedCondition();
  evidence.isPublic = false;
  evidence.directCallers = {kCaller[kNew]};
  evidence.ownTrials = {differing(kEdited)};
  evidence.otherTrials = {std::move(ofCaller)};
  return evidence;
}

TEST(ChangedLines, AreThoseOutsideALongestCommonSubsequence) {
  const auto [before, after] =
      unmatchedItems(std::array<Hash, 5>{1, 2, 3, 4, 5}, std::array<Hash, 5>{1, 3, 9, 4, 6});
  EXPECT_EQ(before, (std::vector{false, true, false, false, true}));
  EXPECT_EQ(after, (std::vector{false, false, true, false, true}));
}

TEST(Conclusion, SameNeedsBothOutcomesOfAnEditedCondition) {
  EditEvidence evidence = editedCondition();
  evidence.ownTrials = {agreeing(kEdited, {true, false})};
  const Change change = conclude(evidence);
  EXPECT_EQ(change.status, Status::Unchecked);
  EXPECT_EQ(change.doubt.kind, Doubt::Kind::BranchNotTaken);
  EXPECT_EQ(change.doubt.line, kLine);

  evidence.ownTrials.push_back(agreeing(kEdited, {false, true}));
  EXPECT_EQ(conclude(evidence).status, Status::Same);
}

TEST(Conclusion, AnOutcomeThatCannotHappenIsNotNeeded) {
  EditEvidence evidence = editedCondition();
  evidence.ownTrials = {agreeing(kEdited, {true, false})};
  evidence.isGoalDead[kNew] = {false, true};
  EXPECT_EQ(conclude(evidence).status, Status::Same);
}

TEST(Conclusion, OnlyAProofWithoutABoundStandsInForCoverage) {
  EditEvidence evidence = editedCondition();
  evidence.ownTrials = {agreeing(kEdited, {false, false})};
  evidence.ownTrials[0].comparison.proof = {evidence::Proof::Kind::Solver, 4};
  EXPECT_EQ(conclude(evidence).status, Status::Unchecked);
  evidence.ownTrials[0].comparison.proof->iterations = 0;
  EXPECT_EQ(conclude(evidence).status, Status::Same);
}

TEST(Conclusion, CallersOverruleAHelpersWitnessOnlyIfTheyRanTheEdit) {
  EXPECT_EQ(conclude(helperThatDiffers(agreeing(kCaller, {false, true}, Verdict::Equivalent))).status,
            Status::Same);
  EXPECT_EQ(conclude(helperThatDiffers(agreeing(kCaller, {false, false}, Verdict::Equivalent))).status,
            Status::Changed);
  EXPECT_EQ(conclude(helperThatDiffers(agreeing(kCaller, {false, true}))).status, Status::Changed);
}

TEST(Conclusion, AnAssumedWitnessYieldsOnlyToEquivalenceOnBuiltObjects) {
  EditEvidence evidence = editedCondition();
  evidence.ownTrials = {agreeing(kEdited, {true, true}), differing(kEdited, Planning::Assumed)};
  EXPECT_EQ(conclude(evidence).status, Status::Changed);
  evidence.ownTrials[0].judgement.verdict = Verdict::Equivalent;
  EXPECT_EQ(conclude(evidence).status, Status::Same);
}

TEST(Conclusion, AFixIsAFailureOfTheOldRevisionAlone) {
  evidence::Comparison comparison;
  comparison.sides[kOld].caveats = {{CaveatKind::Rounding}};
  EXPECT_FALSE(isFix(comparison));
  comparison.sides[kOld].caveats = {{CaveatKind::Hang}};
  EXPECT_TRUE(isFix(comparison));
  comparison.sides[kNew].caveats = {{CaveatKind::Fault}};
  EXPECT_FALSE(isFix(comparison));
}

}  // namespace
}  // namespace saber::diff
