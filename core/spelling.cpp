#include "core/spelling.h"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <vector>

namespace saber {
namespace {

// A shorter prefix would match too many words.
constexpr std::size_t kShortestPrefix = 3;

// The edit distance, except that a prefix, such as `max` for `maximum`, counts as one typo.
std::size_t typoCount(std::string_view word, std::string_view choice) {
  std::string lower(word);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  const std::size_t distance = editDistance(lower, choice);
  const bool isPrefix = lower.size() >= kShortestPrefix && choice.starts_with(lower);
  return isPrefix ? std::min<std::size_t>(distance, 1) : distance;
}

}  // namespace

std::size_t editDistance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at) {
      const std::size_t replaced = diagonal + (c == to[at - 1] ? 0 : 1);
      diagonal = row[at];
      row[at] = std::min({replaced, row[at] + 1, row[at - 1] + 1});
    }
  }
  return row.back();
}

const std::string& nearest(std::string_view word, std::span<const std::string> choices) {
  return *std::ranges::min_element(choices, {},
                                   [&](const std::string& choice) { return typoCount(word, choice); });
}

bool isCloseTo(std::string_view word, std::string_view choice) {
  return typoCount(word, choice) <= std::min<std::size_t>(2, choice.size() / 2);
}

}  // namespace saber
