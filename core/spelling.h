// For answering a slip of the finger with what was meant.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace saber {

std::size_t editDistance(std::string_view from, std::string_view to);

// The first of the nearest, whatever the case of the letters. `choices` must not be empty.
const std::string& nearest(std::string_view word, std::span<const std::string> choices);

// Whether the one could be a mistyped or shortened form of the other.
bool isCloseTo(std::string_view word, std::string_view choice);

}  // namespace saber
