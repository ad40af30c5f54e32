// Lets inputs that were recorded from the user's own tests take part in test generation for a function: as
// seeds for the fuzzer, and as tests that are kept for later comparisons.
#pragma once

#include <span>
#include <vector>

#include "profiler/study/call_model.h"
#include "profiler/study/recorded_call_replay.h"

namespace saber::profiler::study {

// The distinct recorded inputs.
std::vector<execution::Input> seedsFrom(std::span<const RecordedInput> recorded);

// Adds to `model.testInputs` some recorded inputs on which the function completes. Marks the tests that the
// user called less relevant, and stores the recorded objects that the tests refer to.
void addRecordedTests(execution::Harness& harness, std::span<const RecordedInput> recorded, CallModel& model);

}  // namespace saber::profiler::study
