// Says in which translation units a job spent its time, so that saber can decide which units to compile with
// optimisation. Time is measured in fuel: a deterministic count of the work that the user's code does.
#pragma once

#include <cstdint>

#include "core/program.h"

namespace saber::evidence {

// An estimate of the fuel that was used in one translation unit's code.
struct UnitFuel {
  UnitId unit{};
  std::uint32_t fuel = 0;
  SABER_SERIALIZE(unit, fuel)
};

}  // namespace saber::evidence
