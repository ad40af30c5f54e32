// The job that writes an input on which two functions differ as a test of each of them.
#pragma once

#include "evidence/messages.h"
#include "profiler/pairs/pair_runner.h"

namespace saber::profiler::witnesses {

// A test is written only if it checks something in which the two calls differ.
evidence::WitnessTestJob::Answer writeTests(study::PreparedFunction& first, study::PreparedFunction& second,
                                            const evidence::WitnessTestJob& job);

}  // namespace saber::profiler::witnesses
