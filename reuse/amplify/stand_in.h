// What takes GoogleTest's place while tests are played in a worker, where its library cannot run.
#pragma once

#include <string>
#include <string_view>

namespace saber::reuse {

// `TEST(S, N)` defines the function `saber_play_S_N`. Assertions only evaluate their arguments.
inline constexpr std::string_view kPlayPrefix = "saber_play_";

// `SABER_SEE(k, expression)` prints this byte, k, a space, and a line that says how to assert on the value:
// an assertion in which this same byte stands for the expression, or nothing if the value cannot be written.
inline constexpr char kSightMark = '\x01';

// The text of <gtest/gtest.h>.
std::string standInHeader();

}  // namespace saber::reuse
