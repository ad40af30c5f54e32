// Divides an area of a worker's address space among the units of a program, before any of them is compiled.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/unit.h"
#include "runtime/guards/linking.h"

namespace saber::profiler::jit {

// Returns the bytes for each unit, in whole pages and in proportion to what it is likely to need. A quarter
// of the area or more is left. If the units would not fit, all shares are 0.
std::vector<std::size_t> shareSizes(std::span<const UnitSize> units, guards::Area area, std::size_t areaSize);

}  // namespace saber::profiler::jit
