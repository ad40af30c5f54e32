// profiler/pairs: joining the inputs and outputs of two functions, and searching for a difference.
#include <cmath>

#include "evidence/named_input.h"
#include "evidence/sufficiency.h"
#include "profiler/pairs/comparing.h"
#include "profiler/pairs/mapping_search.h"
#include "report/wording/evidence.h"
#include "tests/profiler/fixture.h"

namespace saber::profiler::testing {
namespace {

using evidence::Likeness;
using evidence::Mapping;
using evidence::PortPair;
using pairs::PairOutcome;

// For two functions of two numbers and a result.
const Mapping kInOrder{{{0, 0}, {1, 1}}, {{0, 0}}};
const Mapping kCrossed{{{0, 1}, {1, 0}}, {{0, 0}}};

const Shape kInteger{NumberShape{}};
const Shape kFloat{NumberShape{NumberKind::Real, 32}};
const Shape kDouble{NumberShape{NumberKind::Real, 64}};
const Shape kList{SequenceShape{&kInteger}};
const Shape kHashSet{SequenceShape{&kInteger, Arrangement::Unordered}};

struct StudiedPair {
  StudiedPair(std::string_view one, std::string_view other) : first(studied(one)), second(studied(other)) {}

  study::PreparedFunction first;
  study::PreparedFunction second;
  pairs::PairRunner runner{first, second};
};

conversion::OutputPort portOf(const Shape& shape, evidence::View view = evidence::View::Plain) {
  return {{.shape = &shape}, view};
}

pairs::OutputAgreement agreementOf(const Shape& first, const Shape& second) {
  return {portOf(first), portOf(second)};
}

Names linkNames(const std::vector<evidence::Link>& links) {
  Names names;
  for (const auto& [first, second] : links)
    names.push_back(report::nameOf(first) + " ~ " + report::nameOf(second));
  return names;
}

std::vector<std::vector<PortPair>> waysToJoin(std::string_view first, std::string_view second) {
  StudiedPair pair(first, second);
  std::vector<std::vector<PortPair>> ways;
  EXPECT_TRUE(pairs::InputMatcher(pair.runner).forEach([&](std::span<const PortPair> way) {
    ways.emplace_back(way.begin(), way.end());
    return true;
  }));
  return ways;
}

TEST(OutputAgreement, WholeNumbersMustBeEqual) {
  const auto agrees = agreementOf(kInteger, kInteger);
  EXPECT_TRUE(agrees(number(1'000'000'000), number(1'000'000'000), {}));
  EXPECT_FALSE(agrees(number(1'000'000'000), number(1'000'000'001), {}));
  EXPECT_TRUE(agreementOf(kInteger, kDouble)(number(2), Value::real(2), {}));
}

TEST(OutputAgreement, RealsAgreeWithinThePrecisionOfTheCoarserType) {
  const Value one = Value::real(1);
  EXPECT_TRUE(agreementOf(kDouble, kDouble)(one, Value::real(1 + 1e-12), {}));
  EXPECT_FALSE(agreementOf(kDouble, kDouble)(one, Value::real(1 + 1e-10), {}));
  EXPECT_TRUE(agreementOf(kDouble, kFloat)(one, Value::real(1 + 1e-6), {}));
  EXPECT_FALSE(agreementOf(kDouble, kFloat)(one, Value::real(1 + 1e-4), {}));
  EXPECT_TRUE(agreementOf(kDouble, kDouble)(Value::real(NAN), Value::real(NAN), {}));
  EXPECT_FALSE(agreementOf(kDouble, kDouble)(Value::real(NAN), one, {}));
}

// Terms of a million allow an error of 1e-11 * (1e12 * 1e-4), which is 1e-3.
TEST(OutputAgreement, TheToleranceGrowsWithInputsThatCanCancel) {
  const auto agrees = agreementOf(kDouble, kDouble);
  const Value terms = numbers({1'000'000, -1'000'000});
  EXPECT_TRUE(agrees(Value::real(0), Value::real(5e-4), terms));
  EXPECT_FALSE(agrees(Value::real(0), Value::real(2e-3), terms));
  EXPECT_FALSE(agrees(Value::real(0), Value::real(5e-4), numbers({1'000'000})));
  EXPECT_FALSE(agreementOf(kInteger, kDouble)(number(0), Value::real(5e-4), terms));
}

TEST(OutputAgreement, OrderCountsUnlessOneSideIsUnordered) {
  EXPECT_FALSE(agreementOf(kList, kList)(numbers({2, 1}), numbers({1, 2}), {}));
  EXPECT_TRUE(agreementOf(kList, kHashSet)(numbers({2, 1}), numbers({1, 2}), {}));
  EXPECT_FALSE(agreementOf(kList, kHashSet)(numbers({2, 1, 1}), numbers({1, 2}), {}));
}

TEST(OutputAgreement, ALikenessComparesOnlyTruthOrSign) {
  const auto agrees = [](const Value& first, const Value& second, Likeness likeness) {
    return agreementOf(kInteger, kInteger).match(first, second, {}, likeness) != pairs::Match::None;
  };
  EXPECT_TRUE(agrees(number(-4), number(1), Likeness::Truth));
  EXPECT_FALSE(agrees(number(0), number(1), Likeness::Truth));
  EXPECT_TRUE(agrees(number(-4), number(-1), Likeness::Sign));
  EXPECT_FALSE(agrees(number(-4), number(1), Likeness::Sign));
}

TEST(OutputAgreement, OnlyConvertibleOutputsCanBeJoined) {
  using enum evidence::View;
  const Shape optional{MaybeShape{&kInteger}};
  EXPECT_TRUE(pairs::areComparable(portOf(kInteger), portOf(kDouble)));
  EXPECT_FALSE(pairs::areComparable(portOf(kInteger), portOf(kList)));
  EXPECT_TRUE(pairs::areComparable(portOf(optional, Guarded), portOf(optional)));
  EXPECT_FALSE(pairs::areComparable(portOf(optional, Guarded), portOf(kInteger)));
  EXPECT_TRUE(pairs::areComparable(portOf(kList, Prefix), portOf(kList, Prefix)));
  EXPECT_FALSE(pairs::areComparable(portOf(kDouble, Parsed), portOf(kDouble, Parsed)));
}

TEST(InputMatching, OffersEveryOrderWithTheDeclaredOneFirst) {
  EXPECT_THAT(waysToJoin("subtract", "subtract_from"), ElementsAre(kInOrder.inputs, kCrossed.inputs));
}

TEST(InputMatching, LeavesOutAnInputThatDoesNotMatter) {
  using Way = std::vector<PortPair>;
  EXPECT_THAT(waysToJoin("subtract", "subtract_noisy"),
              ElementsAre(Way{{0, 0}, {1, 2}}, Way{{0, 2}, {1, 0}}));
}

TEST(InputMatching, TakesAnObjectWholeOnlyIfBothHaveItsClass) {
  StudiedPair alike("Account::available", "Account::close");
  EXPECT_THAT(pairs::InputMatcher(alike.runner).ports(0), ElementsAre(0));
  StudiedPair unlike("Account::available", "subtract");
  EXPECT_THAT(pairs::InputMatcher(unlike.runner).ports(0), ElementsAre(1, 2, 3));
}

TEST(MappingSearch, FindsTheOneOrderThatAgrees) {
  StudiedPair pair("subtract", "subtract_from");
  pairs::MappingSearch search(pair.runner);
  const auto best = search.best().value();
  EXPECT_EQ(best.mapping, kCrossed);
  EXPECT_EQ(best.missed, 0U);
  EXPECT_EQ(search.plausible().size(), 1U);
}

TEST(MappingSearch, FindsBothOrdersOfASymmetricFunctionPlausible) {
  StudiedPair pair("add", "plus");
  EXPECT_EQ(pairs::MappingSearch(pair.runner).plausible().size(), 2U);
}

TEST(MappingSearch, PairsTheSameParametersOnlyByName) {
  StudiedPair pair("add", "add");
  EXPECT_EQ(pairs::MappingSearch(pair.runner).plausible().size(), 1U);
}

TEST(PairRunner, TellsAgreementFromADifferenceAndFromAFault) {
  StudiedPair pair("divide_or_zero", "divide");
  const auto run = [&](int a, int b) {
    return pair.runner.runBoth(0, inputOf(pair.first, {number(a), number(b)}));
  };
  pair.runner.use(kInOrder);
  EXPECT_EQ(run(6, 3).outcome, PairOutcome::Agreed);
  EXPECT_EQ(run(6, 0).outcome, PairOutcome::OneFaults);
  EXPECT_EQ(run(6, 0).side, 1U);
  pair.runner.use(kCrossed);
  EXPECT_EQ(run(6, 3).outcome, PairOutcome::Differed);
}

TEST(PairRunner, AnInputThatTheOtherCannotTakeIsNoDifference) {
  StudiedPair pair("same", "twice");
  pair.runner.use({{{0, 0}}, {{0, 0}}});
  const pairs::PairResult result = pair.runner.runBoth(0, inputOf(pair.first, {number(-1)}));
  EXPECT_EQ(result.outcome, PairOutcome::OneHandles);
  EXPECT_EQ(result.side, 0U);
}

TEST(Comparing, ShowsTwinsToBeTheSameAcrossIdioms) {
  struct Case {
    const char* first;
    const char* second;
    Names inputs;
    Names outputs;
  };
  const Case cases[] = {
      {"subtract", "subtract_from", {"a ~ total", "b ~ amount"}, {"result ~ result"}},
      {"Account::available", "subtract", {"balance_ ~ a", "fee_ ~ b"}, {"result ~ result"}},
      {"keep_positive", "positives", {"values ~ numbers"}, {"values[0 .. result) ~ result"}},
      {"twice", "print_twice", {"n ~ n"}, {"result ~ the number in stdout"}},
  };
  for (const Case& each : cases) {
    SCOPED_TRACE(each.first);
    const evidence::Comparison comparison = comparisonOf(each.first, each.second);
    EXPECT_EQ(linkNames(comparison.inputs), each.inputs);
    EXPECT_EQ(linkNames(comparison.outputs), each.outputs);
    EXPECT_FALSE(comparison.witness);
    EXPECT_FALSE(evidence::missingEvidence(comparison, studyOf(each.first), studyOf(each.second)));
  }
}

TEST(Comparing, UsesOneMappingForAllInputs) {
  EXPECT_TRUE(comparisonOf("subtract", "distance").witness);
}

TEST(Comparing, NamesTheInputsThatHaveNoPartner) {
  const evidence::Comparison partial = comparisonOf("twice", "scale");
  EXPECT_FALSE(partial.whole());
  EXPECT_THAT(partial.sides[0].unmatchedInputs, IsEmpty());
  EXPECT_EQ(partial.sides[1].unmatchedInputs.size(), 1U);

  const evidence::Comparison none = comparisonOf("twice", "sum");
  EXPECT_EQ(none.failure, evidence::MappingFailure::NoInputsPaired);
  EXPECT_THAT(report::namesOf(none.sides[0].unmatchedInputs), ElementsAre("n"));
  EXPECT_THAT(report::namesOf(none.sides[1].unmatchedInputs), ElementsAre("values"));
}

TEST(Comparing, SaysHowToCallOneInPlaceOfTheOther) {
  const auto callOfSecond = [](const char* first, const char* second) {
    return report::callText(context().program, functionNamed(second),
                            comparisonOf(first, second).sides[1].substitution.decode());
  };
  EXPECT_EQ(callOfSecond("subtract", "subtract_from"), "subtract_from(b, a)");
  EXPECT_EQ(callOfSecond("sum_range", "sum"), "sum(first, size(first))");
}

TEST(Witnesses, AreShrunkToTheSmallestInputAndLeaveAsData) {
  const evidence::SidedInput large{0, inputOf(studied("twice"), {number(123'456'789)})};
  const evidence::Comparison comparison = comparisonOf("twice", "twice_if_small", {.seedInputs = {large}});
  const evidence::Example witness = comparison.witness.value().decode();
  for (const evidence::CallRecord& call : witness) {
    ASSERT_EQ(call.inputs.size(), 1U);
    EXPECT_EQ(call.inputs[0].path, (evidence::AccessPath{evidence::SlotRole::Argument, "n"}));
    EXPECT_EQ(call.inputs[0].value.value, number(1000));
    ASSERT_EQ(call.outputs.size(), 1U);
    EXPECT_EQ(call.outputs[0].path.role, evidence::SlotRole::Result);
  }
  EXPECT_EQ(witness[0].outputs[0].value.value, number(2000));
  EXPECT_EQ(witness[1].outputs[0].value.value, number(7));
}

TEST(Witnesses, AreConfirmedOnlyIfTheyShowADifference) {
  const evidence::Comparison comparison = comparisonOf("twice", "twice_if_small");
  StudiedPair pair("twice", "twice_if_small");
  evidence::ConfirmJob job{.mapping = comparison.mapping, .witness = comparison.witnessInput.decode()};
  EXPECT_TRUE(pairs::confirm(pair.first, pair.second, job));
  job.witness.input.items.at(0) = number(999);
  EXPECT_FALSE(pairs::confirm(pair.first, pair.second, job));
}

TEST(Witnesses, AFaultIsNoneAndLeavesAsAReason) {
  const evidence::Comparison comparison = comparisonOf("divide_or_zero", "divide");
  EXPECT_FALSE(comparison.witness);
  EXPECT_THAT(comparison.sides[0].caveats, IsEmpty());
  EXPECT_TRUE(comparison.sides[0].handlesMore);
  const evidence::Example fault = comparison.sides[1].caveats.at(0).example.decode();
  EXPECT_EQ(report::inputText(fault[1]), "a = 0, b = 0");
  EXPECT_FALSE(fault[0].ending);
  EXPECT_EQ(fault[1].ending.cause, Cause::DividesByZero);
  EXPECT_THAT(fault[1].outputs, IsEmpty());
}

TEST(Witnesses, ResultsThatAgreeAsTruthValuesAreMarked) {
  const evidence::Comparison comparison = comparisonOf("bit_two", "has_bit_two");
  const evidence::Example witness = comparison.witness.value().decode();
  EXPECT_EQ(report::outputText(witness[0]), "4");
  EXPECT_EQ(report::outputText(witness[1]), "1");
  EXPECT_EQ(comparison.likeness, Likeness::Truth);
  EXPECT_FALSE(comparison.deeperWitness);
}

TEST(Examples, NameTheInputThatAResultPointsInto) {
  auto function = studied("find_colon");
  const evidence::CallRecord call = function.record(CallOf(function, {Value::text("ab:c")}));
  EXPECT_EQ(call.outputs.at(0).pointsInto, "text");
  EXPECT_EQ(report::inputText(call), R"(text = "ab:c")");
  EXPECT_EQ(report::outputText(call), "text + 2 bytes");
}

TEST(FixedMapping, AWrongOneGivesAWitnessAndNoOtherIsTried) {
  const evidence::Comparison comparison = comparisonOf("subtract", "subtract_from", {.mapping = kInOrder});
  EXPECT_EQ(comparison.mapping, kInOrder);
  const evidence::Example witness = comparison.witness.value().decode();
  const auto a = static_cast<std::uint32_t>(witness[0].inputs.at(0).value.value.bits);
  const auto b = static_cast<std::uint32_t>(witness[0].inputs.at(1).value.value.bits);
  EXPECT_EQ(a + b, 1U);
  EXPECT_EQ(witness[0].outputs.at(0).value.value, number(a - b));
  EXPECT_EQ(witness[1].outputs.at(0).value.value, number(b - a));
}

TEST(FixedMapping, ARightOneIsKeptThoughTheSearchWouldPickAnother) {
  EXPECT_EQ(comparisonOf("add", "add").mapping, kInOrder);
  const evidence::Comparison comparison = comparisonOf("add", "add", {.mapping = kCrossed});
  EXPECT_EQ(comparison.mapping, kCrossed);
  EXPECT_FALSE(comparison.witness);
  EXPECT_TRUE(comparison.searched);
}

TEST(SeedInputs, FindADifferenceThatTheSearchCannot) {
  const evidence::Comparison unseeded = comparisonOf("third", "third_but_once");
  EXPECT_TRUE(unseeded.searched);
  EXPECT_FALSE(unseeded.witness);

  const execution::Input secret = inputOf(studied("third"), {number(7046029254386353131)});
  for (const evidence::SideIndex side : evidence::kSides) {
    const evidence::Comparison seeded =
        comparisonOf("third", "third_but_once", {.seedInputs = {{side, secret}}});
    const evidence::Example witness = seeded.witness.value().decode();
    EXPECT_EQ(report::inputText(witness[0]), "n = 7046029254386353131");
    EXPECT_EQ(report::outputText(witness[0]), "2348676418128784377");
    EXPECT_EQ(report::outputText(witness[1]), "0");
  }
}

TEST(SeedInputs, MayBeTheInputOfARecordedCall) {
  const execution::Input secret = inputOf(studied("third"), {number(7046029254386353131)});
  const evidence::Example witness =
      comparisonOf("third", "third_but_once", {.seedInputs = {{0, secret}}}).witness.value().decode();
  EXPECT_TRUE(
      comparisonOf("third", "third_but_once", {.seedInputs = {{1, evidence::namedInputOf(witness[1])}}})
          .witness);
}

TEST(Agreement, HandingBackANumberIsNoEvidenceButCopyingAStringIs) {
  EXPECT_FALSE(comparisonOf("same", "same_again").beyondChance.isBeyondChance());
  const evidence::Comparison copies = comparisonOf("copy_text", "copy_text_by_index");
  EXPECT_THAT(linkNames(copies.outputs), ElementsAre("to ~ to"));
  EXPECT_TRUE(copies.beyondChance.isBeyondChance());
}

}  // namespace
}  // namespace saber::profiler::testing
