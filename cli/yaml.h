// Parses the subset of YAML that `.saber.yaml` needs, using libyaml: a map whose values are scalars, lists of
// scalars or further maps. Line numbers are kept for error messages.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"

namespace saber::cli::yaml {

struct Scalar {
  std::string text;
  std::size_t line = 0;
};

enum class EntryKind : std::uint8_t { Nothing, Value, List, Map };

struct Entry {
  Scalar key;
  EntryKind kind = EntryKind::Nothing;
  std::vector<Scalar> values;  // of a value or a list
  std::vector<Entry> entries;  // of a map
};

class Error : public InputError {
public:
  Error(std::size_t at, const std::string& cause) : InputError(cause), line(at) {}

  std::size_t line;
};

// Accepts UTF-8, or UTF-16 with a byte order mark. Throws Error.
std::vector<Entry> parse(std::string_view text);

}  // namespace saber::cli::yaml
