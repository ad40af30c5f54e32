// The indexes, which propose a few partners for each subject. No pair is of two functions known to agree.
#pragma once

#include <vector>

#include "similarity/ledger.h"
#include "similarity/population.h"

namespace saber::similarity {

// Functions that gave many of the same answers to the shared probes. One pair for two families.
std::vector<Pair> pairsByAnswers(const Population& population, const Ledger& ledger, unsigned jobs);

// Functions that have nearly the same properties or traces, or of which one works like a part of the other.
std::vector<Pair> pairsByLikeness(const Population& population, const Ledger& ledger, unsigned jobs);

}  // namespace saber::similarity
