// Proposes which pairs of functions are worth running against each other, since running all pairs is too
// slow. It indexes what is known about each function alone, and finds a few similar ones for each subject (a
// function that the user asked about). Pairs that are already known to agree are not proposed.
#pragma once

#include <vector>

#include "similarity/equivalence_graph.h"
#include "similarity/population.h"

namespace saber::similarity {

// Pairs that gave many equal results on the probes, the fixed inputs that all functions are run on. There is
// at most one pair for any two families (sets of functions already found equivalent).
std::vector<evidence::FunctionPair> pairsByAnswers(const Population& population,
                                                   const EquivalenceGraph& graph, unsigned jobs);

// Pairs that have nearly the same metamorphic properties or traces, or where one works like a part of the
// other.
std::vector<evidence::FunctionPair> pairsByLikeness(const Population& population,
                                                    const EquivalenceGraph& graph, unsigned jobs);

// The functions whose answers to the shared probes are most like those of `subject`, best first.
std::vector<FunctionId> nearestByAnswers(const Population& population, FunctionId subject, std::size_t count);

}  // namespace saber::similarity
