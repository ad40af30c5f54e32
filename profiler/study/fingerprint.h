// Computes a function's fingerprint: hashes of its results on fixed inputs (probes) that all functions with
// similar parameters get. Functions with many hashes in common are likely clones, so saber can find the pairs
// worth comparing without running every pair.
#pragma once

#include "evidence/study.h"
#include "profiler/study/prepared_function.h"

namespace saber::profiler::study {

// Also sets InputModel::signature for the function's inputs.
evidence::Fingerprint takeFingerprint(PreparedFunction& prepared);

}  // namespace saber::profiler::study
