// Runs a function for the two kinds of evidence that need no partner: its properties and its traces.
#pragma once

#include <cstdint>

#include "profiler/evidence/study.h"
#include "profiler/study/specimen.h"

namespace saber::profiler {

// The best metamorphic tests join the specimen's.
void findProperties(Specimen& specimen, std::uint64_t seed, Study& study);
void findTraces(Specimen& specimen, Study& study);

// Empty if the call did not complete.
traces::Graph trace(Subject& subject, const Input& input);

}  // namespace saber::profiler
