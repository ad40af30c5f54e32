// Chooses the translation units whose code saber-solver gets. It compares by name what they do not define, so
// a unit may be left out only if its names mean the same to both functions.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "evidence/comparison.h"
#include "solver/protocol.h"

namespace saber::driver {

// The unit that defines the function comes first.
using Units = std::vector<UnitId>;

// The units of the function, and of its nearest callees and globals.
Units unitsAround(const Program& program, FunctionId function, solver::Effort effort);

// Returns nothing if a proof would need too many.
std::optional<std::array<Units, 2>> unitsToCompare(const Program& program, evidence::FunctionPair pair,
                                                   solver::Effort effort);

}  // namespace saber::driver
