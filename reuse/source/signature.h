// Reads a function's name and parameter types from its declaration. The types are normalised, so that those
// of different code bases can be compared.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

}  // namespace saber::reuse
