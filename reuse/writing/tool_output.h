// Extracts facts from the output of compilers, the linker, the test frameworks and the sanitizers.
#pragma once

#include <chrono>

#include "host/process.h"
#include "reuse/writing/test_validator.h"

namespace saber::reuse {

inline constexpr std::string_view kFileName = "saber_test.cpp";
inline constexpr std::chrono::seconds kTimeForATest{20};

// The text between the first occurrence of `mark` and the end of that line. Empty if `mark` does not occur.
std::string restOfLine(std::string_view text, std::string_view mark);
// The first line of kFileName that the message mentions, or 0.
std::uint32_t lineNamedIn(std::string_view message);
std::vector<std::string> undefinedSymbolsIn(std::string_view messages);

// Explains why a test run failed. The text has no addresses, so it is the same on every run.
std::pair<Rejection::Kind, std::string> whyItFailed(const host::Finished& run);

}  // namespace saber::reuse
