// Finds the functions that the user has excluded from the results with a `// saber: ignore` comment, or with
// `// saber: ignore-file` for a whole file.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/scope/comments.h"

namespace saber::scope {

struct Lines {
  std::uint32_t first = 0;
  std::uint32_t last = 0;
};

struct Silence {
  std::vector<bool> silenced;         // for each function
  std::vector<std::uint32_t> strays;  // the lines of comments that belong to no function
};

// A comment belongs to the function that it stands right above, or else to the innermost that holds it. It
// silences the lambdas and local classes in that function too.
Silence silenceIn(const Comments& comments, std::span<const Lines> functions);

}  // namespace saber::scope
