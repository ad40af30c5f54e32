// Names and signatures, in forms that can be compared across code bases.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "reuse/source/tokens.h"

namespace saber::reuse {

struct Signature {
  std::string name;  // qualified as it was written
  // Without names, defaults, namespaces, `const` and references: `const std::string& s = ""` is "string".
  std::vector<std::string> parameters;
};

// Nothing if the text declares no function.
std::optional<Signature> parseSignature(std::string_view text);

// In the head of a declaration: the index of the parenthesis that opens a function's parameters.
std::optional<std::size_t> parameterListIn(Tokens head);
std::string functionNameBefore(Tokens head, std::size_t open);
std::string qualifiedNameEndingAt(Tokens head, std::size_t last);

std::string withoutTemplateArguments(std::string_view name);
// Of `a::b::c`: "c", and "a::b".
std::string_view lastPart(std::string_view name);
std::string_view qualifierOf(std::string_view name);

// In lower case: "parseHTTPHeader_v2" has parse, http, header and v2.
std::vector<std::string> wordsOfName(std::string_view name);
// "ClkLogSlots" for `clk_log_slots`. It is always an identifier without underscores.
std::string camelCase(std::string_view name);

// 0 if both are empty.
double jaccard(const std::set<std::string>& left, const std::set<std::string>& right);
double nameLikeness(std::string_view left, std::string_view right);

}  // namespace saber::reuse
