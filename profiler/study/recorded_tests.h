// The part that recorded inputs play in a study.
#pragma once

#include <span>
#include <vector>

#include "profiler/study/notes.h"
#include "profiler/study/rehearsal.h"

namespace saber::profiler {

// Without repeats.
std::vector<Input> seedsFrom(std::span<const RecordedInput> recorded);

// Adds some on which the function completes to the notes' tests, marks those that count less, and keeps the
// objects that the tests name.
void addRecordedTests(Subject& subject, std::span<const RecordedInput> recorded, Notes& notes);

}  // namespace saber::profiler
