// The JSON's content as XML 1.0; docs/reports.md has the rules.
#pragma once

#include <string>

#include "similarity/result.h"

namespace saber::report {

std::string detectionXml(const similarity::Result& result);
std::string listingXml(const similarity::Result& result);
std::string pairXml(const similarity::Result& result, const similarity::Clone& clone);

}  // namespace saber::report
