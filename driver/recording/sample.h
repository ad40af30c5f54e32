// Chooses which of the logged calls are kept, and reads their data from the log files.
#pragma once

#include <vector>

#include "driver/recording/logs.h"

namespace saber::recording {

// For each function, the calls of failing tests and a few of every other test, in the order of `sortCalls`.
std::vector<RecordedCall> sampleOf(const Logs& logs);
// Like `sampleOf`, but passing tests get as many calls as failing ones.
std::vector<RecordedCall> detailedSampleOf(const Logs& logs);

}  // namespace saber::recording
