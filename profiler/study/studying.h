// The entry point for studying one function in a worker process. A study learns how to call the function,
// generates its tests, and collects all the evidence that does not involve a second function: coverage, a
// fingerprint of its results, instruction traces and metamorphic properties.
#pragma once

#include <cstdint>

#include "evidence/messages.h"
#include "profiler/execution/context.h"

namespace saber::profiler::study {

// If the function cannot be run, the result's `skipped` says why.
evidence::Study study(execution::Context& context, const evidence::StudyJob& job);

}  // namespace saber::profiler::study
