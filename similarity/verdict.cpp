#include "similarity/verdict.h"

#include "evidence/sufficiency.h"

namespace saber::similarity {
namespace {

using evidence::Comparison;
using evidence::Study;

Domain domainOf(const Comparison& comparison) {
  if (comparison.sides[0].handlesMore)
    return comparison.sides[1].handlesMore ? Domain::Overlapping : Domain::Narrower;
  return comparison.sides[1].handlesMore ? Domain::Wider : Domain::Same;
}

}  // namespace

Judgement Judgement::mirrored() const {
  Judgement other = *this;
  if (domain == Domain::Wider) other.domain = Domain::Narrower;
  if (domain == Domain::Narrower) other.domain = Domain::Wider;
  if (missing) other.missing->side = evidence::otherSide(missing->side);
  return other;
}

bool nearlyAgrees(const Comparison& comparison) {
  // Tests are made to reach rare branches, so a bug in one of them costs more agreement than it would in use.
  constexpr double kNearAgreement = 0.8;
  constexpr double kLeastKappa = 0.4;
  return comparison.agreement >= kNearAgreement && comparison.beyondChance.kappa >= kLeastKappa;
}

bool isProved(const Comparison& comparison) {
  return comparison.proof && comparison.proof->isComplete();
}

Judgement judge(const Comparison& comparison, const Study& first, const Study& second) {
  const Domain domain = domainOf(comparison);
  if (comparison.witness) return {Verdict::Differs, domain, {}};
  if (const auto missing =
          isProved(comparison) ? std::nullopt : evidence::missingEvidence(comparison, first, second))
    return {Verdict::Inconclusive, domain, missing};
  return {comparison.hasCaveats() ? Verdict::Compatible : Verdict::Equivalent, domain, {}};
}

}  // namespace saber::similarity
