// The output relations for metamorphic testing. saber calls a function twice, once with changed inputs (see
// transformers.h), and a checker tests whether the two outputs are related in one particular way: equal,
// negated, reversed, shifted by a constant, and so on.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/value.h"
#include "metamorphic/series.h"

namespace saber::metamorphic {

// What a checker sees of the two calls: the transformed inputs and one output, each before and after the
// change.
struct Observation {
  Change input;
  Change output;
  const Value& before;  // the output of the first call; `after` is that of the second
  const Value& after;
};

enum class CheckResult : std::uint8_t { Holds, Fails, CannotTell };

struct Checker {
  std::string_view name;
  std::string_view phrase;  // for reports, with {} in place of the output
  CheckResult (*check)(const Observation& observation);
  // The name of a stricter checker of which this is a looser form, or empty. This one is not listed when the
  // stricter one holds, and the two count as the same when functions are compared.
  std::string_view loosens;
};

std::span<const Checker> checkers();

}  // namespace saber::metamorphic
