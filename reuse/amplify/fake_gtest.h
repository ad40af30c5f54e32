// A minimal replacement for <gtest/gtest.h>. `saber amplify` compiles variations of the user's tests against
// it, because the real GoogleTest library cannot run in saber's sandbox. It does not check assertions.
// Instead it can print the actual values, from which new assertions are written.
#pragma once

#include <string>
#include <string_view>

namespace saber::reuse {

// `TEST(S, N)` defines the function `saber_run_S_N`. Assertions only evaluate their arguments.
inline constexpr std::string_view kTestPrefix = "saber_run_";

// `SABER_SEE(k, expression)` prints a line with this byte, k, a space, and an assertion of the expression's
// current value. In the assertion the same byte stands for the expression. If the value cannot be written as
// source code, the line does not end in a semicolon.
inline constexpr char kValueMark = '\x01';

// Returns the source text of the replacement header.
std::string fakeGtestHeader();

}  // namespace saber::reuse
