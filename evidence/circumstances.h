// What can surround a call apart from its input. The defaults describe an ordinary first call.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/value.h"

namespace saber::evidence {

struct Circumstances {
  std::vector<Value> earlierInputs;     // the function is called on these first, and keeps its state
  std::int32_t zoneMinutes = 0;         // how far local time is ahead of UTC
  std::uint32_t failingAllocation = 0;  // which call of malloc, calloc or realloc fails, counted from 1
  // The slots of two pointers to one type. The first is passed the address of the second.
  std::optional<std::array<std::uint32_t, 2>> aliased;
  bool checksOwnership = false;  // look for leaks afterwards, which is slow
  std::int32_t errorNumber = 0;  // what errno holds before the call
  std::string variable;          // `NAME=value`: the one environment variable that is set
  bool lacksCapacity = false;    // an empty buffer is null, with a capacity of 0

  bool operator==(const Circumstances&) const = default;
  SABER_SERIALIZE(earlierInputs, zoneMinutes, failingAllocation, aliased, checksOwnership, errorNumber,
                  variable, lacksCapacity)
};

}  // namespace saber::evidence
