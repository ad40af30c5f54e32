// Parses the values of command-line options from text: numbers, weights, globs and named choices. For a bad
// value, each function throws InputError whose message says what is expected, such as "a number from 0 to 1".
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments.h"

namespace saber::cli::value {

// Thrown instead of InputError by the functions that accept one of a few words.
struct NoSuchChoice {
  std::vector<std::string> choices;
};

std::uint64_t whole(std::string_view text, std::uint64_t least,
                    std::uint64_t most = std::numeric_limits<std::uint32_t>::max());
double fraction(std::string_view text);
similarity::Weights weights(std::string_view text);
scope::Glob glob(std::string_view text);
// A larger number must be a typing mistake.
inline constexpr unsigned kMostShards = 10'000;
// Parses "study:2/4".
store::Shard shard(std::string_view text);

Format format(std::string_view text);
Framework framework(std::string_view text);
Colour colour(std::string_view text);
analysis::UseCase useCase(std::string_view text);
// Parses a comma-separated list such as "tests,vendored".
std::vector<analysis::Exclusion> kinds(std::string_view text);

}  // namespace saber::cli::value
