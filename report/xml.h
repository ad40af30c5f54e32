// Renders results as XML 1.0, for `--format xml`. The content is that of the JSON output; docs/reports.md has
// the rules for converting it.
#pragma once

#include <string>

#include "report/document.h"

namespace saber::report {

std::string detectionXml(const Document& result);
std::string listingXml(const Document& result);
std::string pairXml(const Document& result, const ShownClone& clone);

}  // namespace saber::report
