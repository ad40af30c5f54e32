#include "profiler/evidence/bar.h"

#include "core/text.h"

namespace saber::profiler {
namespace {

// Fewer inputs than a byte has values convince only if they are all that the types have, which shows in the
// search trying each of them many times over.
constexpr std::uint32_t kEnoughInputs = 100;
constexpr std::uint32_t kFewestInputs = 4;
constexpr std::uint64_t kRepeatsOfAFewInputs = 200;

// Real code has branches that no input takes, such as those for a failed allocation.
constexpr double kLeastOwnCoverage = 0.7;
constexpr std::uint32_t kBranchesForgiven = 1;
constexpr double kLeastReach = 0.5;
// Of what one function does on its own, nearly all must be seen in calls that the other agrees with.
constexpr double kLeastShared = 0.8;

const std::array<std::string, 2> kOrdinals = {"the first", "the second"};

std::string branchesOf(Coverage coverage) {
  return withCommas(coverage.covered) + " of " + counted(coverage.total, "branch", "branches");
}

bool lacks(Coverage coverage, double least) {
  return coverage.share() < least && coverage.total - coverage.covered > kBranchesForgiven;
}

std::string whyShallow(const Side& side, const std::string& which) {
  if (!side.unmatchedInputs.empty())
    return which + " has an input with no partner: " + join(side.unmatchedInputs, ", ");
  if (!side.unmatchedOutputs.empty())
    return which + " has an output with no partner: " + join(side.unmatchedOutputs, ", ");
  if (lacks(side.own, kLeastOwnCoverage))
    return "they agreed on only " + branchesOf(side.own) + " of " + which;
  if (lacks(side.shared, kLeastShared))
    return "they agreed on only " + branchesOf(side.shared) + " that " + which + " and its callees take";
  return {};
}

bool hasEnoughInputs(const Comparison& comparison) {
  const bool isSmallDomain = comparison.distinctInputs >= kFewestInputs &&
                             comparison.agreed >= kRepeatsOfAFewInputs * comparison.distinctInputs &&
                             !comparison.sides[0].handlesMore && !comparison.sides[1].handlesMore;
  return comparison.distinctInputs >= kEnoughInputs || isSmallDomain;
}

}  // namespace

std::string whyThin(const Study& study, const std::string& which) {
  if (study.varies) return which + " gives different results for identical calls";
  if (lacks(study.reach, kLeastReach))
    return "only " + branchesOf(study.reach) + " of " + which + " and its callees were reached";
  return {};
}

std::string whyShallow(const Comparison& comparison) {
  for (const std::size_t side : {0, 1}) {
    if (std::string reason = whyShallow(comparison.sides[side], kOrdinals[side]); !reason.empty())
      return reason;
  }
  if (comparison.unstable)
    return "they gave different results that did not repeat, as from uninitialised memory";
  if (comparison.distinctOutputs < 2) return "the outputs never changed";
  if (comparison.onlyEchoed) return "on the inputs that both take, they only hand back an input";
  return {};
}

std::string whyThin(const Comparison& comparison, const Study& first, const Study& second) {
  if (!comparison.mapped()) return comparison.whyNoMapping;
  for (std::string reason :
       {whyThin(first, kOrdinals[0]), whyThin(second, kOrdinals[1]), whyShallow(comparison)}) {
    if (!reason.empty()) return reason;
  }
  if (!hasEnoughInputs(comparison))
    return "both completed on only " + counted(comparison.distinctInputs, "input");
  if (!comparison.searched) return "the search for a difference did not finish";
  return {};
}

}  // namespace saber::profiler
