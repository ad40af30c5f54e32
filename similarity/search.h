// The strategy of the clone search: decides which pairs of functions are run against each other. It works in
// rounds, and each round uses the results of the earlier ones to skip pairs. A subject is a function that the
// user asked about.
#pragma once

#include "similarity/equivalence_graph.h"
#include "similarity/population.h"

namespace saber::similarity {

enum class SearchMode : std::uint8_t {
  Indexed,        // the indexes propose the pairs
  NamedSubjects,  // the same, but a few subjects are compared with every function
  Exhaustive,     // every subject is compared with every function
};

void search(const Population& population, SearchMode how, unsigned jobs, EquivalenceGraph& graph);

// After new witnesses have split families, compares the pairs that show where their members now belong.
void regroup(const Population& population, EquivalenceGraph& graph);

}  // namespace saber::similarity
