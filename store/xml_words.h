// What writing and reading XML profiles share.
#pragma once

#include <array>

namespace saber::store::xml {

inline constexpr unsigned kFormat = 1;

// In the order of Framework and TestOutcome.
inline constexpr std::array kFrameworks{"program", "googletest", "catch2", "doctest"};
inline constexpr std::array kOutcomes{"passed", "failed", "crashed", "none", "skipped"};

}  // namespace saber::store::xml
