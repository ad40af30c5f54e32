// Reads the comment that says which library function a wrapper stands for. It is on the line above the
// wrapper's name, and its last two fields are optional:
//
//   // library: std::clamp; c++17; <algorithm>; low <= high
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "catalogue/standard.h"

namespace saber::catalogue {

// It is part of a saved result, and so of the workspace's format.
struct Label {
  std::string name;
  Standard standard;
  std::string header;  // with its brackets or quotes; may be empty
  // What a caller must ensure. On other inputs the wrapper does what rewritten versions commonly do.
  std::string precondition;
  SABER_SERIALIZE(name, standard, header, precondition)
};

// Returns nothing for a line that is no label. Throws InputError for a malformed one.
std::optional<Label> labelIn(std::string_view line);

}  // namespace saber::catalogue
