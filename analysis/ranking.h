// The second half of clone detection, after each function has been run on its own: it compares the promising
// pairs, scores them, and ranks each function's clones by the use case's policy.
#pragma once

#include "analysis/policy.h"
#include "similarity/known_witnesses.h"

namespace saber::analysis {

// Adds the groups, near twins, clones and classes to a result that lists the functions. It runs the user's
// code only through `compare` and `retry`.
void findAndRank(const Query& query, Policy& policy, similarity::Compare compare, similarity::Retry retry,
                 Result& result);

}  // namespace saber::analysis
