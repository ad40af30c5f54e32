// Applies replacements to a piece of source text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace saber::reuse {

// Replaces the bytes from `begin` up to `end` with `text`.
struct Edit {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;
};

// Returns the part of `source` from `begin` up to `end`, with the edits that lie inside that part. If one
// edit contains another, only the outer one is applied.
std::string edited(std::string_view source, std::size_t begin, std::size_t end, std::vector<Edit> edits);

}  // namespace saber::reuse
