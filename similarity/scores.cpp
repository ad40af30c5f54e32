#include "similarity/scores.h"

#include <algorithm>

#include "traces/similarity.h"

namespace saber::similarity {
namespace {

using evidence::Comparison;

std::optional<double> traceScore(const Comparison& comparison, const evidence::Study& subject,
                                 const evidence::Study& candidate) {
  if (comparison.traceSimilarity) return comparison.traceSimilarity;
  return traces::bestMatchSimilarity(subject.traces, candidate.traces);
}

void addProperties(Clone& clone, const Traits& subject, const Traits& candidate) {
  clone.metamorphic = metamorphicSimilarity(subject, candidate);
  clone.sharedProperties = sharedRelations(subject, candidate);
  std::ranges::set_difference(subject.relations, candidate.relations,
                              std::back_inserter(clone.ownProperties[0]));
  std::ranges::set_difference(candidate.relations, subject.relations,
                              std::back_inserter(clone.ownProperties[1]));
}

void addPart(Clone& clone, const Traits& part, const Traits& whole, FunctionId inside) {
  const auto match = findInside(part, whole);
  if (!match || match->similarity <= clone.trace) return;
  clone.part = {inside, match->firstLine, match->lastLine, match->similarity};
  clone.trace = match->similarity;
}

}  // namespace

std::optional<double> ioScore(const Comparison& comparison, std::size_t subjectSide, double relevanceRatio) {
  if (!comparison.mapped()) return std::nullopt;
  const evidence::Side& alpha = comparison.sides[subjectSide];
  const evidence::Side& beta = comparison.sides[1 - subjectSide];
  const double betaWeight = 1 - relevanceRatio;
  const double betaProfiles = beta.profiles + beta.lessRelevantProfiles + alpha.lessRelevantProfiles;
  const double betaSum = beta.similaritySum + beta.lessRelevantSum + alpha.lessRelevantSum;
  const double profiles = alpha.profiles + betaWeight * betaProfiles;
  if (profiles == 0) return std::nullopt;
  return {std::min(1.0, (alpha.similaritySum + betaWeight * betaSum) / profiles)};
}

double totalScore(const Clone& clone, const Weights& weights) {
  double sum = 0;
  double weightSum = 0;
  for (const auto& [score, weight] : {std::pair(clone.io, weights.io), std::pair(clone.trace, weights.trace),
                                      std::pair(clone.metamorphic, weights.metamorphic)}) {
    if (!score) continue;
    sum += weight * *score;
    weightSum += weight;
  }
  return weightSum == 0 ? 0 : sum / weightSum;
}

Clone cloneOf(const Population& population, FunctionId subject, const Partner& partner,
              const Scoring& scoring) {
  Clone clone{.subject = subject, .candidate = partner.function, .judgement = partner.judgement};
  if (partner.through) {
    clone.through = *partner.through;
  } else {
    clone.comparison = partner.compared->comparison;
    clone.subjectSide = partner.subjectSide;
  }

  const Traits& first = population[subject];
  const Traits& second = population[partner.function];
  // Members of one family agree on every input.
  clone.io = partner.compared == nullptr
                 ? 1.0
                 : ioScore(partner.compared->comparison, partner.subjectSide, scoring.relevanceRatio);
  clone.trace = traceScore(clone.comparison, *first.study, *second.study);
  if (!clone.judgement.agrees()) {
    addPart(clone, first, second, clone.candidate);
    addPart(clone, second, first, clone.subject);
  }
  addProperties(clone, first, second);
  clone.score = totalScore(clone, scoring.weights);
  return clone;
}

}  // namespace saber::similarity
