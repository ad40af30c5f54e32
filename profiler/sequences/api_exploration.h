// The first phase of test generation. It fuzzes the public API of the user's code to find call sequences that
// reach functions deep inside it. Those sequences are the seeds for the second phase, which searches for
// tests of each function.
#pragma once

#include "profiler/sequences/sequence_context.h"

namespace saber::profiler::sequences {

// Runs one round of API exploration with a bounded amount of work, starting from the job's seed corpus.
evidence::TestSearchResult exploreApi(SequenceContext& shared, const evidence::TestSearchJob& job);

}  // namespace saber::profiler::sequences
