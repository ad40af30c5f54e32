// The three dimensions of similarity, and their total.
#pragma once

#include "similarity/ledger.h"
#include "similarity/population.h"
#include "similarity/result.h"

namespace saber::similarity {

// Ψio. The candidate's own tests count `1 - relevanceRatio` times as much as the subject's.
Score ioScore(const profiler::Comparison& comparison, std::size_t subjectSide, double relevanceRatio);

// The weights of missing dimensions are shared among the others. 0 if no dimension with a weight is left.
double totalScore(const Clone& clone, const Weights& weights);

Clone cloneOf(const Population& population, FunctionId subject, const Partner& partner,
              const Scoring& scoring);

}  // namespace saber::similarity
