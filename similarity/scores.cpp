#include "similarity/scores.h"

#include <algorithm>

#include "similarity/catalog.h"
#include "traces/similarity.h"

namespace saber::similarity {
namespace {

using profiler::Comparison;

void swapSides(profiler::ShownCall& call) {
  std::swap(call.inputs[0], call.inputs[1]);
  std::swap(call.outputs[0], call.outputs[1]);
}

void swapSides(Comparison& comparison) {
  std::swap(comparison.sides[0], comparison.sides[1]);
  for (auto* links : {&comparison.inputs, &comparison.outputs}) {
    for (profiler::Link& link : *links) std::swap(link[0], link[1]);
  }
  for (profiler::ShownCall& sample : comparison.samples) swapSides(sample);
  for (auto* call : {&comparison.witness, &comparison.deeperWitness, &comparison.sides[0].fault,
                     &comparison.sides[1].fault}) {
    if (*call) swapSides(**call);
  }
}

Score traceScore(const Comparison& comparison, const profiler::Study& subject,
                 const profiler::Study& candidate) {
  if (comparison.traceSimilarity) return {comparison.traceSimilarity};
  if (const auto best = traces::bestMatchSimilarity(subject.traces, candidate.traces)) return {best};
  const bool subjectLacks = subject.traces.empty();
  const std::string& why = (subjectLacks ? subject : candidate).whyNoTraces;
  return {std::nullopt, std::string(subjectLacks ? "the subject" : "the candidate") + " has no trace" +
                            (why.empty() ? "" : ": " + why)};
}

void addProperties(Clone& clone, const Traits& subject, const Traits& candidate) {
  clone.metamorphic.value = metamorphicSimilarity(subject, candidate);
  if (!clone.metamorphic.value) clone.metamorphic.whyNone = "neither function has a property";
  clone.sharedProperties = sharedRelations(subject, candidate);
  std::ranges::set_difference(subject.relations, candidate.relations,
                              std::back_inserter(clone.ownProperties[0]));
  std::ranges::set_difference(candidate.relations, subject.relations,
                              std::back_inserter(clone.ownProperties[1]));
}

void addPart(Clone& clone, const Traits& part, const Traits& whole, FunctionIndex inside) {
  const auto match = findInside(part, whole);
  if (!match || match->similarity <= clone.trace.value) return;
  clone.part = {inside, match->firstLine, match->lastLine, match->similarity};
  clone.trace = {match->similarity};
}

}  // namespace

Score ioScore(const Comparison& comparison, std::size_t subjectSide, double relevanceRatio) {
  if (!comparison.mapped()) return {std::nullopt, comparison.whyNoMapping};
  const profiler::Side& alpha = comparison.sides[subjectSide];
  const profiler::Side& beta = comparison.sides[1 - subjectSide];
  const double betaWeight = 1 - relevanceRatio;
  const double betaProfiles = beta.profiles + beta.lessRelevantProfiles + alpha.lessRelevantProfiles;
  const double betaSum = beta.similaritySum + beta.lessRelevantSum + alpha.lessRelevantSum;
  const double profiles = alpha.profiles + betaWeight * betaProfiles;
  if (profiles == 0) return {std::nullopt, "no test completed on both functions"};
  return {std::min(1.0, (alpha.similaritySum + betaWeight * betaSum) / profiles)};
}

double totalScore(const Clone& clone, const Weights& weights) {
  double sum = 0;
  double weightSum = 0;
  for (const auto& [score, weight] :
       {std::pair(clone.io.value, weights.io), std::pair(clone.trace.value, weights.trace),
        std::pair(clone.metamorphic.value, weights.metamorphic)}) {
    if (!score) continue;
    sum += weight * *score;
    weightSum += weight;
  }
  return weightSum == 0 ? 0 : sum / weightSum;
}

Clone cloneOf(const Population& population, FunctionId subject, const Partner& partner,
              const Scoring& scoring) {
  Clone clone{
      .subject = entryOf(subject), .candidate = entryOf(partner.function), .judgement = partner.judgement};
  if (partner.through) {
    clone.through = entryOf(*partner.through);
  } else {
    clone.evidence = partner.finding->comparison;
    if (partner.subjectSide == 1) swapSides(clone.evidence);
    if (!clone.evidence.mapped()) clone.evidence.whyNoMapping = clone.judgement.reason;
    if (clone.judgement.agrees()) clone.replacement = clone.evidence.sides[1].callInPlaceOfOther;
  }

  const Traits& first = population[subject];
  const Traits& second = population[partner.function];
  // Relatives agree on every input.
  clone.io = partner.finding == nullptr
                 ? Score{1.0}
                 : ioScore(partner.finding->comparison, partner.subjectSide, scoring.relevanceRatio);
  if (!clone.evidence.mapped()) clone.io.whyNone = clone.evidence.whyNoMapping;
  clone.trace = traceScore(clone.evidence, *first.study, *second.study);
  if (!clone.judgement.agrees()) {
    addPart(clone, first, second, clone.candidate);
    addPart(clone, second, first, clone.subject);
  }
  addProperties(clone, first, second);
  clone.score = totalScore(clone, scoring.weights);
  return clone;
}

}  // namespace saber::similarity
