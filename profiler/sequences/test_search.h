// The entry points for the jobs that `saber amplify` runs in a worker (the sandboxed process that runs the
// user's code): searching for new unit tests, and running one compiled test.
#pragma once

#include "evidence/test_generation.h"
#include "profiler/execution/context.h"

namespace saber::profiler::sequences {

// Searches for small tests that take the wanted branches. An exploration job instead searches for call
// sequences from which such a search can start. Both do a bounded amount of work.
evidence::TestSearchResult searchTests(execution::Context& context, const evidence::TestSearchJob& job);

// Runs the test twice, with different addresses, times and uninitialised memory.
evidence::TestOutput runTest(execution::Context& context, const evidence::RunTestJob& job);

}  // namespace saber::profiler::sequences
