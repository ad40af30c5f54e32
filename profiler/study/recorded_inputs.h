// From a recorded or written call to the values of a subject's slots. These end the call in progress.
#pragma once

#include <optional>

#include "core/recording.h"
#include "profiler/execution/subject.h"

namespace saber::profiler {

// Objects become snapshots. Nothing if a slot cannot hold what the call had.
std::optional<Input> recordedInput(Subject& subject, const RecordedCall& call);

std::optional<Input> writtenInput(const Subject& subject, const RecordedCall& call);
bool gaveWrittenOutputs(const Subject& subject, const RecordedCall& written, const Call& call);

}  // namespace saber::profiler
