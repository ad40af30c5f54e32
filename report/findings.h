// What every format says about a finding, and which similar pairs are in none.
#pragma once

#include <string>
#include <vector>

#include "report/document.h"

namespace saber::report {

// "overloads of one name".
std::string_view foldText(Fold fold);

// Why its members have no verdict, or only `inconclusive`. Otherwise empty.
std::string reasonOf(const Document& result, const ShownFinding& finding);

// The condition under which its members agree, or an empty text if they need none or none is known.
std::string conditionOf(const ShownFinding& finding);

// What the function of a library finding is: "strlen", or "strcasecmp, except on some inputs".
std::string libraryText(const Document& result, const ShownFinding& finding);

// Where a library function is found, and what it needs: "<algorithm>, c++17, requires low <= high".
std::string originText(const LibraryFunction& library);

// The similar pairs that no finding, group or near twins already show, each once and best first.
std::vector<const ShownClone*> otherSimilarPairs(const Document& result);

}  // namespace saber::report
