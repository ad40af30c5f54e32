// SARIF 2.1.0, as GitHub's code scanning reads it.
#pragma once

#include <cstddef>
#include <string>

#include "similarity/result.h"

namespace saber::report {

// GitHub refuses a file beyond either.
struct SarifLimits {
  std::size_t results = 25'000;
  std::size_t compressedBytes = 10'000'000;
};

// Drops the least pressing results to keep within the limits, and says so in a notification.
std::string detectionSarif(const similarity::Result& result, SarifLimits limits = {});

}  // namespace saber::report
