#include "analysis/baseline/baseline.h"

#include <tuple>

namespace saber::analysis::baseline {
namespace {

using namespace similarity;

// Functions that take the same inputs and never agree score 0.28. This bound needs agreement on about half.
constexpr double kIoLikeness = 0.6;

// Whether one score is high by itself. Even unrelated traces score well, so the total can be high without
// real evidence when another score is missing.
bool standsOut(const Clone& clone, const Query& query) {
  const Weights& weights = query.scoring.weights;
  const Traits& subject = query.population[clone.subject];
  const Traits& candidate = query.population[clone.candidate];
  const bool hasLongTraces = hasLongTrace(subject) && hasLongTrace(candidate);
  return (weights.io > 0 && clone.io >= kIoLikeness) ||
         (weights.trace > 0 && hasLongTraces && clone.trace >= kTraceLikeness) ||
         (weights.metamorphic > 0 && sharesProperties(subject, candidate));
}

}  // namespace

// A near miss is often the subject's own code with one change, and so scores higher than a true twin. So the
// verdict ranks before the score. The verdict rests on inputs and outputs, so it counts only if they have a
// weight. A proof ranks above tests.
std::optional<unsigned> BaselinePolicy::tier(FunctionId /*subject*/, const Partner& partner) {
  if (query_.scoring.weights.io == 0) return 0;
  if (partner.judgement.verdict == Verdict::Equivalent)
    return !partner.through && partner.compared && isProved(partner.compared->comparison) ? 0 : 1;
  return partner.judgement.agrees() ? 2 : kTiers - 1;
}

bool BaselinePolicy::lists(const Clone& clone) const {
  const bool reaches = clone.score >= query_.scoring.threshold;
  if (query_.settings.threshold) return reaches;
  const Weights& weights = query_.scoring.weights;
  if ((weights.io > 0 && clone.judgement.agrees()) || (weights.trace > 0 && clone.part)) return true;
  return (reaches && standsOut(clone, query_)) || (weights.io > 0 && nearlyAgrees(clone.comparison));
}

void BaselinePolicy::finish(Result& result) const {
  orderSubjects(result.clones, [](const Clone& best) {
    return std::tuple(!best.judgement.agrees(), !isProved(best.comparison), -best.score);
  });
}

std::unique_ptr<Policy> makePolicy(const Query& query) {
  return std::make_unique<BaselinePolicy>(query);
}

}  // namespace saber::analysis::baseline
