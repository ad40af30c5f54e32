#pragma once

#include <vector>

#include "similarity/ledger.h"
#include "similarity/population.h"
#include "similarity/result.h"

namespace saber::similarity {

// Maximal sets of families that all agree with one another, enough of them to hold every pair that agrees.
// Only those with a subject, largest first.
std::vector<Group> groupsOf(const Program& program, const Population& population, const Ledger& ledger,
                            const Scoring& scoring);

// Pairs that differ but agree almost everywhere: one for two families, closest first.
std::vector<Clone> nearTwinsOf(const Program& program, const Population& population, const Ledger& ledger,
                               const Scoring& scoring);

}  // namespace saber::similarity
