// Turns groups, near twins and pasted code into the one ranked list that a report shows. No two functions are
// together in more than one finding that is not folded.
#pragma once

#include <span>
#include <vector>

#include "similarity/equivalence_graph.h"
#include "similarity/folding.h"
#include "similarity/population.h"

namespace saber::similarity {

struct FindingSources {
  const Program& program;
  const Population& population;
  const EquivalenceGraph& graph;
  const SourceTexts& texts;
  const Scoring& scoring;
  std::span<const Group> groups;
  std::span<const Clone> nearTwins;
  std::span<const evidence::FunctionPair> pasted;
};

// The findings by the complexity and then the lines that they would save, and the folded ones last. A proof
// breaks a tie. Among the near twins, those that look like a fix come first.
std::vector<Finding> findingsOf(const FindingSources& sources);

// The pairs to run so that the first members of each listed finding have been run side by side.
std::vector<evidence::FunctionPair> pairsWithoutEvidence(std::span<const Finding> findings);

}  // namespace saber::similarity
