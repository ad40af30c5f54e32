// Reads the values of options. Each function throws InputError with what it takes: "a number from 0 to 1".
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments.h"

namespace saber::cli::value {

// Thrown instead by those that take one of a few words.
struct NoSuchChoice {
  std::vector<std::string> choices;
};

std::uint64_t whole(std::string_view text, std::uint64_t least,
                    std::uint64_t most = std::numeric_limits<std::uint32_t>::max());
double fraction(std::string_view text);
similarity::Weights weights(std::string_view text);
scope::Glob glob(std::string_view text);

Format format(std::string_view text);
Colour colour(std::string_view text);
similarity::UseCase useCase(std::string_view text);
// "tests,vendored".
std::vector<similarity::Exclusion> kinds(std::string_view text);

}  // namespace saber::cli::value
