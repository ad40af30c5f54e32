// Builds a result as a JSON tree in memory, from which the JSON, XML and HTML outputs are made. Its strings
// may hold any bytes. This header is slow to compile, so include it only in report/.
#pragma once

#include <nlohmann/json.hpp>

#include "report/document.h"

namespace saber::report {

using Json = nlohmann::ordered_json;

template <class Items, class Convert>
Json arrayOf(const Items& items, Convert convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

// Null for an empty text.
inline Json orNull(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

Json detectionTree(const Document& result);
Json listingTree(const Document& result);
Json pairTree(const Document& result, const ShownClone& clone);

// What `pairTree` has beyond an entry of `clones`, without the two functions.
Json evidenceTree(const ShownClone& clone);

// The tree as indented JSON. Bytes that are not valid UTF-8 are escaped.
std::string jsonText(Json json);

// The tree as an XML document with this root element.
std::string xmlOf(const char* root, const Json& json);

// Passes every string through one of safe_text.h's functions.
void repairStrings(Json& json, std::string (*repair)(std::string_view));

}  // namespace saber::report
