// report/wording: the sentences for reasons and for missing evidence.
#include <set>

#include "report/wording/evidence.h"
#include "report/wording/reasons.h"
#include "tests/profiler/fixture.h"

namespace saber::profiler::testing {
namespace {

// The function on side 0 has a lone input and a lone output, and so has the other.
evidence::Comparison withLonePorts() {
  using enum evidence::SlotRole;
  evidence::Comparison comparison;
  comparison.sides[0].unmatchedInputs = {{{Argument, "point", {"x"}}}};
  comparison.sides[0].unmatchedOutputs = {{{Global, "total"}}};
  comparison.sides[1].unmatchedInputs = {{{This, "this", {"fee_"}}}};
  comparison.sides[1].unreadableOutput = {Cause::UnreadableGlobal, {"lock"}};
  return comparison;
}

TEST(ReasonWording, FillsInNamesCountsAndInnerReasons) {
  const std::pair<Reason, const char*> cases[] = {
      {{}, ""},
      {message("keeps {braces}"), "keeps {braces}"},
      {{Cause::Throws, {"St12out_of_range"}}, "throws std::out_of_range"},
      {{Cause::Throws, {"i"}}, "throws int"},
      {{Cause::UsesUndefined, {"f"}}, "uses f, which nothing defines"},
      {{Cause::UsesUndefined, {"_Z4haltv"}}, "uses halt(), which nothing defines"},
      {{Cause::HoldsUndefined, {"Pool", "Impl"}}, "Pool holds Impl, which is never defined"},
      {{Cause::NoFunctionAgrees, {}, {}, 1}, "no function agrees with it on 1 valid input"},
      {{Cause::NoFunctionAgrees, {}, {}, 1200}, "no function agrees with it on 1,200 valid inputs"},
      {{Cause::CannotMakeParameter, {"p"}, {{Cause::HasVirtualFunctions, {"Node"}}}},
       "cannot make `p`: Node has virtual functions"},
  };
  for (const auto& [reason, text] : cases)
    EXPECT_EQ(report::describe(wire::decode<Reason>(wire::encode(reason))), text);
}

TEST(ReasonWording, EveryCauseHasASentenceOfItsOwn) {
  std::set<std::string> sentences{""};
  for (int cause = 1; cause <= static_cast<int>(Cause::CannotRunForDonor); ++cause) {
    const std::string text =
        report::describe({static_cast<Cause>(cause), {"One", "Two"}, {message("inner")}, 3});
    EXPECT_TRUE(sentences.insert(text).second) << cause << ": " << text;
  }
}

TEST(MissingEvidenceWording, NamesThePortsOfTheRightFunctionWhenTheSidesAreSwapped) {
  using enum evidence::MissingEvidence::Kind;
  const auto text = [](evidence::MissingEvidence missing, evidence::SideIndex first) {
    return report::describe(missing, withLonePorts(), first, {"f", "g"});
  };
  EXPECT_EQ(text({UnmatchedInput, 0}, 0), "f has an input with no partner: point.x");
  EXPECT_EQ(text({UnmatchedInput, 0}, 1), "f has an input with no partner: fee_");
  EXPECT_EQ(text({UnmatchedOutput, 1}, 0), "g has an output with no partner: `lock`, which cannot be read");
  EXPECT_EQ(text({UnmatchedOutput, 1}, 1), "g has an output with no partner: total");
  EXPECT_EQ(text({LowOwnCoverage, 1, {3, 1200}}, 1), "they agreed on only 3 of 1,200 branches of g");
}

TEST(MissingEvidenceWording, SaysWhyThereIsNoMappingFromEitherSide) {
  evidence::Comparison comparison = withLonePorts();
  const auto text = [&](evidence::SideIndex first) {
    return report::describe({evidence::MissingEvidence::Kind::NoMapping}, comparison, first, {"f", "g"});
  };
  comparison.failure = evidence::MappingFailure::NoInputsPaired;
  EXPECT_EQ(text(0), "no partner for the input point.x of f or the input fee_ of g");
  EXPECT_EQ(text(1), "no partner for the input point.x of g or the input fee_ of f");
  comparison = {.failure = evidence::MappingFailure::WorkerFailed, .workerFailure = {Cause::EndsWorker}};
  EXPECT_EQ(text(1), "they cannot be run together: it crashes or hangs its worker");
}

}  // namespace
}  // namespace saber::profiler::testing
