// Renders a result as SARIF 2.1.0, the format for static analysis results that GitHub's code scanning reads.
#pragma once

#include <cstddef>
#include <string>

#include "report/document.h"

namespace saber::report {

struct SarifLimits {
  std::size_t results = 5'000;               // GitHub keeps no more, and would choose which to drop
  std::size_t compressedBytes = 10'000'000;  // GitHub refuses a larger file
};

// Drops the least urgent results to keep within the limits, and says so in a notification.
std::string detectionSarif(const Document& result, SarifLimits limits = {});

}  // namespace saber::report
