// Converts a call that was recorded from the user's tests, or written by hand in a profile, into the input
// format of generated tests: one value for each slot (parameter, `this` or global) of the function.
//
// These functions use the memory in which calls run, so they end any call that is in progress.
#pragma once

#include <optional>

#include "core/recording.h"
#include "profiler/execution/harness.h"

namespace saber::profiler::study {

// Objects become Snapshot values. Returns nothing if a slot cannot hold the recorded value.
std::optional<execution::Input> recordedInput(execution::Harness& harness, const RecordedCall& call);

std::optional<execution::Input> writtenInput(const execution::Harness& harness, const RecordedCall& call);
bool gaveWrittenOutputs(const execution::Harness& harness, const RecordedCall& written,
                        const execution::Call& call);

}  // namespace saber::profiler::study
