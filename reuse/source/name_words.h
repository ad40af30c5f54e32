// Splits identifiers into words, to compare names across naming styles and to make new names.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace saber::reuse {

// Splits a name into lower-case words: "parseHTTPHeader_v2" gives parse, http, header and v2.
std::vector<std::string> wordsOfName(std::string_view name);
// "ClkLogSlots" for `clk_log_slots`. The result is always an identifier without underscores.
std::string camelCase(std::string_view name);

// The size of the intersection divided by the size of the union. 0 if both sets are empty.
double jaccard(const std::set<std::string>& left, const std::set<std::string>& right);
// The Jaccard similarity of the words of two names.
double nameLikeness(std::string_view left, std::string_view right);

}  // namespace saber::reuse
