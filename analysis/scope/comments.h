// Extracts the comments from C or C++ source text. They are searched for `saber: ignore` marks and for
// notices that a file is generated.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace saber::scope {

// The part of a comment that stands on one line.
struct CommentLine {
  std::string_view text;  // without `//`, `/*` or `*/`
  std::uint32_t line = 0;
};

struct Comments {
  std::vector<CommentLine> lines;
  std::size_t leading = 0;  // how many of them come before any code
  // For each line of the source, from line 0: the last character that is neither comment nor space, or 0.
  std::vector<char> lastCode;
};

// Text that looks like a comment inside a string literal is not reported.
Comments commentsIn(std::string_view source);

}  // namespace saber::scope
