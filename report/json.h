// Renders results as JSON, for `--format json`. docs/reports.md describes the keys. The output is always
// valid UTF-8.
#pragma once

#include <string>

#include "report/document.h"

namespace saber::report {

std::string detectionJson(const Document& result);
std::string listingJson(const Document& result);

// The result of `saber compare`: one entry of `clones`, with all its evidence.
std::string pairJson(const Document& result, const ShownClone& clone);

}  // namespace saber::report
