#pragma once

#include "profiler/evidence/study.h"
#include "profiler/study/specimen.h"

namespace saber::profiler {

// Runs the shared probes. Also sets the signatures in the specimen's notes.
Fingerprint takeFingerprint(Specimen& specimen);

}  // namespace saber::profiler
