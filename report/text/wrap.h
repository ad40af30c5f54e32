// Word wrapping for terminal output: finds where to break a long line.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace saber::report {

// The number of characters in valid UTF-8 text.
std::size_t widthOf(std::string_view text);

// A run of spaces that is replaced by a line break.
struct Break {
  std::size_t start = 0;
  std::size_t end = 0;
};

// Where to break `line` so that it fits `width`, if later lines start at column `hang`. It is never broken
// inside a string literal or at a byte that is `unbreakable`, and nothing is cut off: a longer word
// overflows.
std::vector<Break> breaksIn(std::string_view line, const std::vector<bool>& unbreakable, std::size_t width,
                            std::size_t hang);

}  // namespace saber::report
