#pragma once

#include <cstdint>

#include "core/program.h"

namespace saber::profiler {

// An estimate of the fuel that was burned in a unit's code.
struct Heat {
  UnitId unit{};
  std::uint32_t fuel = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & unit & fuel;
  }
};

}  // namespace saber::profiler
