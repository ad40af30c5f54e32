// Extracts the source lines of one function from its file, for display in a report.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/lines.h"

namespace saber::report {

struct Excerpt {
  std::uint32_t firstLine = 0;
  std::vector<std::string> lines;
};

// Debug information gives the line of the name and that of the last instruction. This adds the comment and
// the rest of the declaration before them, and the closing braces after. Very long functions and lines are
// cut.
Excerpt excerptOf(std::span<const std::string_view> lines, std::uint32_t nameLine,
                  std::uint32_t lastCodeLine);

}  // namespace saber::report
