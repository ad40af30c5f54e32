#include "evidence/sufficiency.h"

#include <algorithm>

namespace saber::evidence {
namespace {

// Fewer distinct inputs than kEnoughInputs are sufficient only if the types have no more values. The sign of
// that is that the search tried each of them many times.
constexpr std::uint32_t kEnoughInputs = 100;
constexpr std::uint32_t kFewestInputs = 4;
constexpr std::uint64_t kRepeatsOfAFewInputs = 200;

// Real code has branches that no input takes, such as those for a failed allocation.
constexpr double kLeastOwnCoverage = 0.7;
constexpr std::uint32_t kBranchesForgiven = 1;
constexpr double kLeastReach = 0.5;
// Nearly all the branches that a function takes must also be taken in calls on which the other one agrees.
constexpr double kLeastShared = 0.8;

// A caller often cannot take all the branches of a general callee. That is believed only after this many
// agreeing calls, since a search on large inputs makes few, and then misses the one value that a callee tests
// for. Some of them must have entered the callee.
constexpr std::uint64_t kLongSearch = 5'000;
constexpr std::uint64_t kLeastCallsOfCallee = 500;

using Kind = MissingEvidence::Kind;
using Missing = std::optional<MissingEvidence>;

bool lacks(Coverage coverage, double least) {
  return coverage.share() < least && coverage.total - coverage.covered > kBranchesForgiven;
}

bool hasEnoughInputs(const Comparison& comparison) {
  if (!comparison.readsInputs) return comparison.agreed > 0;
  const bool isLimitedByCaveat = comparison.hasCaveats() && comparison.distinctInputs >= kEnoughInputs / 4;
  const bool isSmallDomain =
      comparison.distinctInputs >= kFewestInputs &&
      comparison.agreed >= kRepeatsOfAFewInputs * comparison.distinctInputs &&
      (isLimitedByCaveat || (!comparison.sides[0].handlesMore && !comparison.sides[1].handlesMore));
  return comparison.distinctInputs >= kEnoughInputs || isSmallDomain;
}

// Assumed memory often ends in a null pointer just after the place where two functions go different ways.
bool faultsOnAssumedState(const Side& side) {
  return std::ranges::any_of(side.caveats, [](const Caveat& caveat) {
    return caveat.kind == CaveatKind::Fault && needsAssumedState(caveat);
  });
}

}  // namespace

bool needsAssumedState(const Caveat& caveat) {
  const Example example = caveat.example.decode();
  return std::ranges::any_of(example[0].inputs, [](const PortValue& input) {
    return input.value.value.kind == ValueKind::Assumed ||
           (input.path.role == SlotRole::Memory && input.pointsInto.empty());
  });
}

bool hasLowReach(Coverage reach) {
  return lacks(reach, kLeastReach);
}

Coverage coverageOf(std::span<const UnsharedCallee> callees, const Comparison& comparison) {
  const bool mayForgive = comparison.agreed >= kLongSearch && !comparison.differInConstants;
  Coverage sum;
  for (const auto [compared, agreeingCalls] : callees) {
    sum.total += compared.total;
    sum.covered += mayForgive && agreeingCalls >= kLeastCallsOfCallee ? compared.total : compared.covered;
  }
  return sum;
}

Missing missingEvidence(const Study& study, SideIndex side) {
  if (study.varies) return {{Kind::Nondeterministic, side}};
  if (hasLowReach(study.reach)) return {{Kind::LowReach, side, study.reach}};
  return {};
}

Missing missingCoverage(const Comparison& comparison) {
  for (const SideIndex index : kSides) {
    const Side& side = comparison.sides[index];
    if (!side.unmatchedInputs.empty()) return {{Kind::UnmatchedInput, index}};
    if (side.unmatchedOutputCount() > 0) return {{Kind::UnmatchedOutput, index}};
    if (lacks(side.own, kLeastOwnCoverage)) return {{Kind::LowOwnCoverage, index, side.own}};
    if (lacks(side.shared, kLeastShared)) return {{Kind::LowSharedCoverage, index, side.shared}};
  }
  if (comparison.unstable) return {{Kind::Unstable}};
  if (comparison.outsideCallsDiffer) return {{Kind::DifferentOutsideCalls}};
  // A few inputs cannot give many bits, so for them it is enough that the answer varies.
  const bool isTelling = comparison.beyondChance.isBeyondChance() ||
                         (comparison.distinctInputs < kEnoughInputs && comparison.beyondChance.bits > 0);
  if (comparison.readsInputs && !isTelling) return {{Kind::ChanceAgreement}};
  return {};
}

Missing missingEvidence(const Comparison& comparison, const Study& first, const Study& second) {
  if (!comparison.mapped()) return {{Kind::NoMapping}};
  for (const Missing& missing :
       {missingEvidence(first, 0), missingEvidence(second, 1), missingCoverage(comparison)}) {
    if (missing) return missing;
  }
  for (const SideIndex side : kSides) {
    if (!comparison.sides[side].untakenBranches.empty()) return {{Kind::UntakenBranch, side}};
  }
  for (const SideIndex side : kSides) {
    const Coverage callees = comparison.sides[side].callees;
    const Kind kind =
        comparison.differInConstants ? Kind::UntakenBranchForConstants : Kind::UntakenCalleeBranch;
    if (callees.covered < callees.total) return {{kind, side, callees}};
  }
  if (std::ranges::all_of(comparison.sides, faultsOnAssumedState)) return {{Kind::FaultsOfBoth}};
  if (!hasEnoughInputs(comparison)) return {{Kind::FewInputs}};
  if (!comparison.searched) return {{Kind::UnfinishedSearch}};
  return {};
}

}  // namespace saber::evidence
