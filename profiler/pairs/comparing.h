#pragma once

#include <cstdint>

#include "profiler/evidence/claim.h"
#include "profiler/evidence/comparison.h"
#include "profiler/study/specimen.h"

namespace saber::profiler {

// Maps the two functions onto each other, and tries to refute the mapping until none is left that agrees.
// `effort` multiplies the work of the search for a difference.
Compared compare(Specimen& first, Specimen& second, std::uint64_t seed, Effort effort);

// Whether the functions differ as the claim says.
bool confirm(Specimen& first, Specimen& second, const std::string& claim);

}  // namespace saber::profiler
