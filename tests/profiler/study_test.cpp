// profiler/study: what is learnt of one function by running it.
#include <algorithm>

#include "profiler/study/extents.h"
#include "tests/profiler/fixture.h"

namespace saber::profiler::testing {
namespace {

namespace extent = execution::extent;
using study::Influence;
using study::OutputRole;

execution::PointerUse pointerUse(std::string_view function, std::size_t parameter = 0) {
  return study::learnPointers(context(), functionNamed(function)).parameters.at(parameter);
}

// Throws if the extent is of another kind.
template <class Kind>
Kind extentOf(std::string_view function, std::size_t parameter = 0) {
  return std::get<Kind>(pointerUse(function, parameter).extent);
}

const study::OutputModel& modelOf(const study::PreparedFunction& function, std::string_view output,
                                  evidence::View view = evidence::View::Plain) {
  return function.model.outputs.at(outputNamed(function, output, view));
}

std::vector<Influence> influences(std::string_view name) {
  const auto function = studied(name);
  std::vector<Influence> all;
  for (const study::InputModel& input : function.model.inputs) all.push_back(input.influence);
  return all;
}

TEST(Extents, ABufferIsTiedToItsCount) {
  const auto tie = extentOf<extent::Tied>("sum");
  EXPECT_EQ(tie.by, extent::Tied::By::Count);
  EXPECT_EQ(tie.parameter, 1U);
  EXPECT_EQ(extentOf<extent::Tied>("count_equal", 0).parameter, 2U);
  EXPECT_EQ(extentOf<extent::Tied>("count_equal", 1).parameter, 2U);
}

TEST(Extents, ABufferIsTiedToItsEndPointer) {
  const auto tie = extentOf<extent::Tied>("sum_range");
  EXPECT_EQ(tie.by, extent::Tied::By::EndPointer);
  EXPECT_EQ(tie.parameter, 1U);
}

TEST(Extents, AGridIsTiedToItsRowsAndColumns) {
  const auto tie = extentOf<extent::Tied>("sum_grid");
  EXPECT_EQ(tie.by, extent::Tied::By::RowsAndColumns);
  EXPECT_EQ(tie.parameter, 1U);
  EXPECT_EQ(tie.columns, 2U);
}

TEST(Extents, APointerWithNoCountIsFixedTerminatedOrSingle) {
  EXPECT_EQ(extentOf<extent::Fixed>("sum_of_three").count, 3U);
  EXPECT_TRUE(std::holds_alternative<extent::Terminated>(pointerUse("length").extent));
  EXPECT_TRUE(std::holds_alternative<extent::Single>(pointerUse("move_right").extent));
}

TEST(Extents, APointerThatIsOnlyWrittenIsAnOutputBuffer) {
  EXPECT_EQ(extentOf<extent::Growable>("copy_text").holds, extent::Growable::For::Text);
  EXPECT_EQ(extentOf<extent::Growable>("split", 1).holds, extent::Growable::For::OneNumber);
}

TEST(Extents, APointerMayBeNullOnlyIfTheFunctionTestsForThat) {
  EXPECT_TRUE(pointerUse("x_or_zero").nullable);
  EXPECT_FALSE(pointerUse("move_right").nullable);
}

TEST(OutputRoles, AreConstantEchoOrInformative) {
  const auto function = studied("split");
  EXPECT_EQ(modelOf(function, "result").role, OutputRole::Constant);
  EXPECT_EQ(modelOf(function, "result").constant, number(1));
  EXPECT_EQ(modelOf(function, "tens").role, OutputRole::Informative);
  EXPECT_EQ(modelOf(function, "copy").role, OutputRole::Echo);
}

TEST(OutputRoles, AnEchoNamesItsInput) {
  const auto function = studied("mirrored");
  EXPECT_EQ(inputNames(function).at(modelOf(function, "result.x").echoOf), "point.y");
  EXPECT_EQ(inputNames(function).at(modelOf(function, "result.y").echoOf), "point.x");
}

TEST(OutputRoles, AFieldThatIsNeverWrittenIsUntouched) {
  const auto function = studied("move_right");
  EXPECT_EQ(modelOf(function, "point.x").role, OutputRole::Informative);
  EXPECT_EQ(modelOf(function, "point.y").role, OutputRole::Untouched);
}

TEST(OutputRoles, AViewIsUsableOnlyIfItAlwaysMakesSense) {
  EXPECT_EQ(modelOf(studied("print_twice"), "stdout", evidence::View::Parsed).role, OutputRole::Informative);
  EXPECT_EQ(modelOf(studied("twice"), "stdout", evidence::View::Parsed).role, OutputRole::Unusable);
}

TEST(InputInfluence, IsNoneForWhatChangesNoOutput) {
  using enum Influence;
  EXPECT_THAT(influences("subtract_noisy"), ElementsAre(Usual, None, Usual));
  EXPECT_THAT(influences("right_edge"), ElementsAre(Usual, None, Usual, Usual));
  EXPECT_THAT(influences("Account::available"), ElementsAre(Usual, Usual, Usual, None));
}

TEST(InputInfluence, IsRareBehindAMagicNumber) {
  EXPECT_THAT(influences("rare_bonus"), ElementsAre(Influence::Usual, Influence::Rare));
}

TEST(Fingerprints, IgnoreTheOrderOfInputsAndHowABufferIsPassed) {
  for (const auto& [first, second] :
       {std::pair("subtract", "subtract_from"), {"subtract", "subtract_noisy"}, {"sum", "sum_range"}}) {
    const evidence::Fingerprint one = studyOf(first).fingerprint;
    const evidence::Fingerprint other = studyOf(second).fingerprint;
    EXPECT_NE(one.whole, 0U) << first;
    EXPECT_EQ(one.whole, other.whole) << second;
    EXPECT_EQ(one.keys, other.keys) << second;
  }
}

TEST(Fingerprints, ShareFewerKeysWithAnUnrelatedFunctionThanWithANearTwin) {
  const evidence::Fingerprint twice = studyOf("twice").fingerprint;
  const auto sharedKeys = [&](const char* other) {
    const std::vector<Hash> keys = studyOf(other).fingerprint.keys;
    return static_cast<std::size_t>(
        std::ranges::count_if(keys, [&](Hash key) { return std::ranges::binary_search(twice.keys, key); }));
  };
  EXPECT_GT(sharedKeys("twice_if_small"), twice.keys.size() / 2);
  EXPECT_LT(sharedKeys("third"), twice.keys.size() / 4);
  EXPECT_NE(studyOf("add").fingerprint.whole, studyOf("subtract").fingerprint.whole);
}

TEST(Studies, ReachABranchBehindAMagicNumberAndRepeatExactly) {
  const evidence::Study first = studyOf("rare_bonus");
  EXPECT_THAT(first.branches, ElementsAre(true, true));
  EXPECT_EQ(wire::encode(first), wire::encode(studyOf("rare_bonus")));
}

TEST(Studies, NoticeResultsThatDependOnChance) {
  EXPECT_TRUE(studyOf("roll").varies);
  EXPECT_FALSE(studyOf("twice").varies);
}

TEST(Studies, GiveAReasonWhenNoCallCompletes) {
  const Reason skipped = studyOf("give_up").skipped;
  EXPECT_EQ(skipped.cause, Cause::NoCallCompleted);
  EXPECT_EQ(skipped.inner.at(0).cause, Cause::CallsAbort);
}

}  // namespace
}  // namespace saber::profiler::testing
