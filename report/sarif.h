// SARIF 2.1.0, as GitHub's code scanning reads it.
#pragma once

#include <cstddef>
#include <string>

#include "similarity/result.h"

namespace saber::report {

struct SarifLimits {
  std::size_t results = 5'000;               // GitHub keeps no more, and would choose which
  std::size_t compressedBytes = 10'000'000;  // GitHub refuses a larger file
};

// Drops the least pressing results to keep within the limits, and says so in a notification.
std::string detectionSarif(const similarity::Result& result, SarifLimits limits = {});

}  // namespace saber::report
