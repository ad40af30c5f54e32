// The debug use case: which function does what the failing one should have done?
#pragma once

#include "core/program.h"
#include "profiler/driver/profiler.h"
#include "similarity/result.h"
#include "store/recordings.h"

namespace saber::similarity {

// Runs the recorded test commands again. Throws InputError, before anything runs, if no test is faulty.
Result debug(const Program& program, profiler::Profiler& profiler, const store::Recordings& recordings,
             const Settings& settings);

}  // namespace saber::similarity
