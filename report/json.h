// The JSON that scripts read; docs/reports.md has its keys. Always valid UTF-8.
#pragma once

#include <string>

#include "similarity/result.h"

namespace saber::report {

std::string detectionJson(const similarity::Result& result);
std::string listingJson(const similarity::Result& result);

// One entry of `clones`, with all its evidence.
std::string pairJson(const similarity::Result& result, const similarity::Clone& clone);

}  // namespace saber::report
