// Turns the pairwise comparisons into the two main lists of a report: groups of functions that all behave the
// same, and near twins, which are pairs that differ on only a few inputs.
#pragma once

#include <span>
#include <vector>

#include "similarity/clone.h"
#include "similarity/equivalence_graph.h"
#include "similarity/population.h"

namespace saber::similarity {

// Maximal sets of families (of equivalent functions) that all agree with one another. Every agreeing pair is
// in some set. Only groups with a function that the user asked about are returned, the largest first.
std::vector<Group> groupsOf(const Program& program, const Population& population,
                            const EquivalenceGraph& graph, const Scoring& scoring);

// Merges groups that overlap, unless two functions that differ would come together. A function that this
// leaves alone is paired with another of its group, which is then in two sets.
std::vector<std::vector<FunctionId>> mergeOverlapping(std::span<const Group> groups,
                                                      const EquivalenceGraph& graph);

// Pairs that differ but agree almost everywhere, the closest first. There is one pair for any two families.
std::vector<Clone> nearTwinsOf(const Program& program, const Population& population,
                               const EquivalenceGraph& graph, const Scoring& scoring);

}  // namespace saber::similarity
