// Normalises the signatures and names of functions, so that those of different code bases can be compared.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/qualified_names.h"
#include "core/tokens.h"

namespace saber::reuse {

struct Signature {
  std::string name;  // qualified as it was written
  // Their types, without namespaces, `const` and references: `const std::string& s = ""` gives "string".
  std::vector<std::string> parameters;
};

// Returns nothing if the text does not declare a function.
std::optional<Signature> parseSignature(std::string_view text);

// `head` is a declaration up to its `{` or `;`. Returns the index of the `(` that opens the parameter list,
// or nothing if it does not declare a function.
std::optional<std::size_t> parameterListIn(Tokens head);
// The function's name, given the index of that `(`.
std::string functionNameBefore(Tokens head, std::size_t open);
// The name whose last token is `head[last]`, with its qualifiers and without template arguments.
std::string qualifiedNameEndingAt(Tokens head, std::size_t last);

// Splits a name into lower-case words: "parseHTTPHeader_v2" gives parse, http, header and v2.
std::vector<std::string> wordsOfName(std::string_view name);
// "ClkLogSlots" for `clk_log_slots`. The result is always an identifier without underscores.
std::string camelCase(std::string_view name);

// The size of the intersection divided by the size of the union. 0 if both sets are empty.
double jaccard(const std::set<std::string>& left, const std::set<std::string>& right);
// The Jaccard similarity of the words of two names.
double nameLikeness(std::string_view left, std::string_view right);

}  // namespace saber::reuse
