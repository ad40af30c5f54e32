// What every format says about a finding.
#pragma once

#include <string>

#include "report/document.h"

namespace saber::report {

// "overloads of one name".
std::string_view foldText(Fold fold);

// Why its members have no verdict, or only `inconclusive`. Otherwise empty.
std::string reasonOf(const Document& result, const ShownFinding& finding);

// The condition under which its members agree, or an empty text if they need none or none is known.
std::string conditionOf(const ShownFinding& finding);

}  // namespace saber::report
