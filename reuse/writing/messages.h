// Reads what compilers, the linker, GoogleTest and the sanitizers print.
#pragma once

#include <chrono>

#include "host/process.h"
#include "reuse/writing/trial.h"

namespace saber::reuse {

inline constexpr std::string_view kFileName = "saber_test.cpp";
inline constexpr std::chrono::seconds kTimeForATest{20};

std::vector<std::string_view> linesOf(std::string_view text);
// Of the first line that holds the mark, what follows it.
std::string restOfLine(std::string_view text, std::string_view mark);
// Of kFileName; 0 if none is.
std::uint32_t lineNamedIn(std::string_view message);
std::vector<std::string> undefinedSymbolsIn(std::string_view messages);

// Without addresses, so that it is the same on each run.
std::pair<Rejection::Kind, std::string> whyItFailed(const host::Finished& run);

}  // namespace saber::reuse
