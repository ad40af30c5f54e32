#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/value.h"
#include "metamorphic/series.h"

namespace saber::metamorphic {

// Two calls: the inputs that were transformed, and one output.
struct Observation {
  Change input;
  Change output;
  const Value& before;  // the output
  const Value& after;
};

enum class Outcome : std::uint8_t { Holds, Fails, CannotTell };

struct Checker {
  std::string_view name;
  std::string_view phrase;  // with {} for the output
  Outcome (*check)(const Observation& observation);
  // A checker that this one loosens. It is not listed when that one holds, and counts as it in comparisons.
  std::string_view loosens;
};

std::span<const Checker> checkers();

}  // namespace saber::metamorphic
