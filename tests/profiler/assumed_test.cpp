// Functions that run on assumed memory: what they reach, and how their effects are compared.
#include <algorithm>

#include "core/portable_key.h"
#include "core/wire.h"
#include "evidence/sufficiency.h"
#include "profiler/study/harvesting.h"
#include "profiler/study/studying.h"
#include "report/wording/evidence.h"
#include "tests/profiler/fixture.h"

namespace saber::profiler::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

std::uint32_t testsFrom(const evidence::Study& study, evidence::InputOrigin origin) {
  return study.origins[static_cast<std::size_t>(origin)];
}

void expectSame(std::string_view first, std::string_view second) {
  const evidence::Comparison comparison = comparisonOf(first, second);
  EXPECT_FALSE(comparison.witness) << first;
  const auto missing = evidence::missingEvidence(comparison, studyOf(first), studyOf(second));
  EXPECT_FALSE(missing) << first << " lacks evidence of kind "
                        << (missing ? static_cast<int>(missing->kind) : -1);
}

// The input and the two outputs of the witness.
std::array<std::string, 3> witnessOf(std::string_view first, std::string_view second) {
  const evidence::Comparison comparison = comparisonOf(first, second);
  if (!comparison.witness) return {};
  const evidence::Example example = comparison.witness->decode();
  return {report::inputText(example[0]), report::outputText(example[0]), report::outputText(example[1])};
}

TEST(AssumedState, ReachesEveryBranchWhateverTheTypes) {
  for (const char* name :
       {"reads_every_kind", "open_peers", "serve", "arm", "size_class", "close_session",
        "first_line_is_magic", "sum_of", "drop_session", "Account::settle", "Account::~Account"}) {
    const evidence::Study study = studyOf(name);
    EXPECT_TRUE(study.analysed()) << name;
    EXPECT_THAT(study.branches, ::testing::Each(true)) << name;
    EXPECT_GT(testsFrom(study, evidence::InputOrigin::Assumed), 0U) << name;
  }
}

TEST(AssumedState, AnInputListsOnlyWhatWasTouched) {
  const study::PreparedFunction function = studied("set_state");
  // s->state, s->owner, its session, and one field of that.
  for (const execution::Input& test : function.model.testInputs) EXPECT_LE(test.items[0].items.size(), 4U);
}

TEST(AssumedState, TheSameSeedGivesTheSameStudyWhateverRanBefore) {
  const std::string first = wire::encode(studyOf("Account::settle"));
  studyOf("reads_every_kind");
  studyOf("serve");
  EXPECT_EQ(wire::encode(studyOf("Account::settle")), first);
}

TEST(AssumedState, OutputsAreThePlacesWritten) {
  expectSame("open_peers", "open_peers_again");
  expectSame("set_state", "set_state_reordered");
  const auto [input, first, second] = witnessOf("set_state", "set_state_elsewhere");
  EXPECT_THAT(first + second, ::testing::ContainsRegex("->a[34] = 0"));
  EXPECT_TRUE(comparisonOf("set_state", "set_state_elsewhere").isWitnessAssumed);
}

TEST(AssumedState, PointersAreComparedByWhatTheyPointTo) {
  expectSame("add_peer", "add_peer_later");
  EXPECT_THAT(witnessOf("add_peer", "add_peer_unlinked")[2], HasSubstr("s->peers->next = null"));
}

TEST(AssumedState, ContainersAreComparedByTheirItems) {
  expectSame("Account::rename", "Account::renameTwice");
  EXPECT_THAT(witnessOf("Account::rename", "Account::renameShorter")[1], HasSubstr("this->name_ = \""));
}

TEST(AssumedState, FreeingIsAnOutput) {
  const auto [input, first, second] = witnessOf("drop_session", "drop_session_leaking");
  EXPECT_THAT(first, HasSubstr("*s->owner = <freed>"));
  EXPECT_THAT(second, Not(HasSubstr("*s->owner")));
}

TEST(OutsideCalls, TheSameCallsCanBeEquivalent) {
  expectSame("arm", "arm_again");
}

TEST(AssumedState, APointerCountsByWhatItPointsTo) {
  for (const auto& [first, second] : {std::pair("store_strcmp", "store_strcasecmp"),
                                      {"store_low", "store_high"},
                                      {"store_abc", "store_xyz"},
                                      {"flag_large", "flag_larger"},
                                      {"free_data", "free_header"},
                                      {"share_count", "copy_count"}})
    EXPECT_TRUE(comparisonOf(first, second).witness) << first;
  expectSame("store_low", "store_low_again");
}

TEST(OutsideCalls, WhatWasWrittenBeforeThemCounts) {
  EXPECT_EQ(comparisonOf("notify_as_starting", "notify_as_stopping").agreed, 0U);
}

TEST(OutsideCalls, TheirArgumentsAreOutputs) {
  const auto [input, first, second] = witnessOf("arm", "arm_longer");
  EXPECT_THAT(first, HasSubstr("call = event_add("));
  EXPECT_THAT(second, HasSubstr("call = event_add("));
  EXPECT_NE(first, second);
}

TEST(OutsideCalls, DifferentCallsAreNeitherAWitnessNorAgreement) {
  const evidence::Comparison comparison = comparisonOf("arm", "disarm");
  EXPECT_FALSE(comparison.witness);
  EXPECT_TRUE(comparison.outsideCallsDiffer);
  EXPECT_EQ(comparison.agreed, 0U);
}

TEST(OutsideCalls, WrittenFilesAreOutputs) {
  const auto [input, first, second] = witnessOf("save_count", "save_count_in_hex");
  EXPECT_THAT(first, HasSubstr("file \""));
  EXPECT_NE(first, second);
}

TEST(OutsideCalls, ACalleeThatNeverReturnsIsSkipped) {
  EXPECT_THAT(studyOf("after_hopeless_callee").branches, ::testing::Each(true));
  EXPECT_FALSE(studyOf("never_returns").analysed());
}

TEST(Harvesting, InnerFunctionsGetTheStatesThatTheirEntryPointMakes) {
  const FunctionId inner = functionNamed("parse_item");
  evidence::StudyJob job{inner, 1};
  for (evidence::HarvestedInput& found : study::harvest(context(), {functionNamed("parse"), 1})) {
    if (found.function == portableKey(context().program, inner))
      job.harvested.push_back(std::move(found.input));
  }
  const evidence::Study study = study::study(context(), job);
  EXPECT_THAT(study.branches, ::testing::Each(true));
  EXPECT_GE(testsFrom(study, evidence::InputOrigin::Harvested), 3U);
}

}  // namespace
}  // namespace saber::profiler::testing
