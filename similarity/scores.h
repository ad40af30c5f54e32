// Scores how similar a candidate function is to the subject (the function asked about). There are three
// scores, for inputs and outputs, instruction traces and metamorphic properties, and a weighted total.
#pragma once

#include "similarity/clone.h"
#include "similarity/equivalence_graph.h"
#include "similarity/population.h"

namespace saber::similarity {

// The input/output score Ψio. The candidate's own tests count `1 - relevanceRatio` times as much as the
// subject's.
std::optional<double> ioScore(const evidence::Comparison& comparison, std::size_t subjectSide,
                              double relevanceRatio);

// The weights of missing dimensions are shared among the others. 0 if no dimension with a weight is left.
double totalScore(const Clone& clone, const Weights& weights);

Clone cloneOf(const Population& population, FunctionId subject, const Partner& partner,
              const Scoring& scoring);

}  // namespace saber::similarity
