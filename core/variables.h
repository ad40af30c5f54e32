// Classifies environment variables by name, to decide which of them saber may store and which it must hide.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace saber {

using Environment = std::vector<std::pair<std::string, std::string>>;

// Converts an array such as `environ`. The result is sorted by name.
Environment environmentFrom(const char* const* variables);

enum class VariableKind : std::uint8_t {
  Stored,   // on the allow-list: it changes how tests run, and is stored with their command
  Public,   // describes the session or the build, as HOME and CC do; it is neither stored nor hidden
  Private,  // any other; its value is hidden unless that is short or common
  Secret,   // a private one whose name suggests a secret; shorter values are hidden too
};

VariableKind kindOfVariable(std::string_view name);

// Takes the name of a variable, an option or a field. True for `API_TOKEN`, `--password` and `apiKey`, and
// false for
// `--token-file` and `KEYBOARD`.
bool suggestsSecret(std::string_view name);

}  // namespace saber
