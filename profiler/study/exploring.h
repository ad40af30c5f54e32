// Decides how a function is called, and generates its tests. Arguments that are generated whole come first,
// because only they can be compared across types. What they cannot run or reach is tried on assumed memory.
#pragma once

#include "evidence/messages.h"
#include "profiler/study/call_model.h"
#include "profiler/study/recorded_call_replay.h"

namespace saber::profiler::study {

struct Explored {
  CallModel model;
  std::vector<bool> branches;  // of the function itself
  evidence::Coverage reach;
  std::uint64_t completed = 0;
  Reason whyNoneCompleted;
};

// The calls and the work are added to `study`. Throws Unsupported if the function cannot be called at all.
Explored explore(execution::Context& context, const evidence::StudyJob& job, RecordedCallReplay& replays,
                 evidence::Study& study);

}  // namespace saber::profiler::study
