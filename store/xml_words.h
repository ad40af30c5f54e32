// Constants that the XML export and import of recorded tests share: the format's version, and the names of
// enumerators in the XML.
#pragma once

#include <array>

namespace saber::store::xml {

inline constexpr unsigned kFormat = 1;

// In the order of Framework and TestOutcome.
inline constexpr std::array kFrameworks{"program", "googletest", "catch2", "doctest"};
inline constexpr std::array kOutcomes{"passed", "failed", "crashed", "none", "skipped"};

}  // namespace saber::store::xml
