// The JSON before it is written out, for the formats that are made from it. Its strings hold any bytes.
// Heavy: only for files of report/.
#pragma once

#include <nlohmann/json.hpp>

#include "similarity/result.h"

namespace saber::report {

using Json = nlohmann::ordered_json;

template <class Items, class Convert>
Json arrayOf(const Items& items, Convert convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

Json detectionTree(const similarity::Result& result);
Json listingTree(const similarity::Result& result);
Json pairTree(const similarity::Result& result, const similarity::Clone& clone);

// What `pairTree` has beyond an entry of `clones`, without the two functions.
Json evidenceTree(const similarity::Clone& clone);

// Passes every string through one of safe_text.h's functions.
void repairStrings(Json& json, std::string (*repair)(std::string_view));

}  // namespace saber::report
