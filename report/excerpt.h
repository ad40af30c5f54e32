// Cuts a function out of the text of its file.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace saber::report {

// As clang counts them: LF, CRLF and CR end a line, and a form feed does not. A BOM is left out.
std::vector<std::string_view> splitLines(std::string_view text);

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
