#include "similarity/verdict.h"

#include "profiler/evidence/bar.h"

namespace saber::similarity {
namespace {

using profiler::Comparison;
using profiler::Study;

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
  if (std::string reason = profiler::whyThin(comparison, first, second); !reason.empty())
    return {Verdict::Inconclusive, domain, std::move(reason)};
  return {comparison.sides[0].fault || comparison.sides[1].fault ? Verdict::Compatible : Verdict::Equivalent,
          domain,
          {}};
}

}  // namespace saber::similarity
