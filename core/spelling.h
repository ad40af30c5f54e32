// Finds the valid word that is closest to a mistyped one, for "did you mean" hints.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace saber {

std::size_t editDistance(std::string_view from, std::string_view to);

// The closest choice, ignoring case in `word`. Of equally close ones, the first. `choices` must not be empty.
const std::string& nearest(std::string_view word, std::span<const std::string> choices);

// Whether `word` could be a mistyped or shortened form of `choice`.
bool isCloseTo(std::string_view word, std::string_view choice);

}  // namespace saber
