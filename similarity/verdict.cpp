#include "similarity/verdict.h"

#include "core/text.h"

namespace saber::similarity {
namespace {

using profiler::Comparison;
using profiler::Coverage;
using profiler::Side;
using profiler::Study;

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

std::string branchesOf(Coverage coverage) {
  return withCommas(coverage.covered) + " of " + counted(coverage.total, "branch", "branches");
}

std::string whyThin(const Side& side, const Study& study, const std::string& which) {
  if (study.varies) return which + " gives different results for identical calls";
  if (!side.unmatchedInputs.empty())
    return which + " has an input with no partner: " + join(side.unmatchedInputs, ", ");
  if (!side.unmatchedOutputs.empty())
    return which + " has an output with no partner: " + join(side.unmatchedOutputs, ", ");
  const auto lacks = [](Coverage coverage, double least) {
    return coverage.share() < least && coverage.total - coverage.covered > kBranchesForgiven;
  };
  if (lacks(side.own, kLeastOwnCoverage))
    return "they agreed on only " + branchesOf(side.own) + " of " + which;
  if (lacks(side.shared, kLeastShared))
    return "they agreed on only " + branchesOf(side.shared) + " that " + which + " and its callees take";
  if (lacks(study.reach, kLeastReach))
    return "only " + branchesOf(study.reach) + " of " + which + " and its callees were reached";
  return {};
}

std::string whyThin(const Comparison& comparison, const Study& first, const Study& second) {
  if (!comparison.mapped()) return comparison.whyNoMapping;
  if (std::string reason = whyThin(comparison.sides[0], first, "the first"); !reason.empty()) return reason;
  if (std::string reason = whyThin(comparison.sides[1], second, "the second"); !reason.empty()) return reason;
  if (comparison.unstable)
    return "they gave different results that did not repeat, as from uninitialised memory";
  if (!comparison.searched) return "the search for a difference did not finish";
  const bool isSmallDomain = comparison.distinctInputs >= kFewestInputs &&
                             comparison.agreed >= kRepeatsOfAFewInputs * comparison.distinctInputs &&
                             !comparison.sides[0].handlesMore && !comparison.sides[1].handlesMore;
  if (comparison.distinctInputs < kEnoughInputs && !isSmallDomain)
    return "both completed on only " + counted(comparison.distinctInputs, "input");
  if (comparison.distinctOutputs < 2) return "the outputs never changed";
  if (comparison.onlyEchoed) return "on the inputs that both take, they only hand back an input";
  return {};
}

Domain domainOf(const Comparison& comparison) {
  if (comparison.sides[0].handlesMore)
    return comparison.sides[1].handlesMore ? Domain::Overlapping : Domain::Narrower;
  return comparison.sides[1].handlesMore ? Domain::Wider : Domain::Same;
}

}  // namespace

Judgement Judgement::mirrored() const {
  constexpr std::array<std::string_view, 2> kOrdinals = {"the first", "the second"};
  Judgement other{verdict, domain == Domain::Wider      ? Domain::Narrower
                           : domain == Domain::Narrower ? Domain::Wider
                                                        : domain};
  for (std::string_view rest = reason; !rest.empty();) {
    const std::size_t side = rest.starts_with(kOrdinals[1]);
    const bool isOrdinal = rest.starts_with(kOrdinals[side]);
    other.reason += isOrdinal ? kOrdinals[1 - side] : rest.substr(0, 1);
    rest.remove_prefix(isOrdinal ? kOrdinals[side].size() : 1);
  }
  return other;
}

bool nearlyAgrees(const Comparison& comparison) {
  // Tests are made to reach rare branches, so a bug in one of them costs more agreement than it would in use.
  constexpr double kNearAgreement = 0.8;
  // Any two predicates that are seldom true agree almost everywhere, but on one answer only.
  return comparison.agreement >= kNearAgreement && comparison.distinctOutputs > 1;
}

Judgement judge(const Comparison& comparison, const Study& first, const Study& second) {
  const Domain domain = domainOf(comparison);
  if (comparison.witness) return {Verdict::Differs, domain, {}};
  if (std::string reason = whyThin(comparison, first, second); !reason.empty())
    return {Verdict::Inconclusive, domain, std::move(reason)};
  return {comparison.sides[0].fault || comparison.sides[1].fault ? Verdict::Compatible : Verdict::Equivalent,
          domain,
          {}};
}

}  // namespace saber::similarity
