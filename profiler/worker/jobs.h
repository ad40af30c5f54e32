// The dispatcher of a worker, which is the sandboxed process that runs the user's functions. It passes each
// job from saber (study a function, compare two, and so on) to the code that does that kind of job.
#pragma once

#include <string>

#include "evidence/messages.h"
#include "profiler/execution/context.h"

namespace saber::profiler::worker {

// Returns the job's answer, encoded.
std::string perform(execution::Context& context, const evidence::Job& job);

}  // namespace saber::profiler::worker
