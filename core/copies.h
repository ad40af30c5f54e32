// A function in a header has a copy in each unit that includes it. Copies with the same source location and
// code count as one function, and saber runs one of them, the home.
#pragma once

#include <span>
#include <vector>

#include "core/unit.h"

namespace saber {

// `units[unit].functions[index]`.
struct Copy {
  std::uint32_t unit = 0;
  std::uint32_t index = 0;
  bool isHome = false;
};

// Lists all the functions of the units by file and line. Each home is followed by the other copies of it.
std::vector<Copy> copiesIn(std::span<const Unit> units);

// Removes each copy that its unit does not use, except the home, so that it is neither stored nor
// compiled.
void removeUnusedCopies(std::span<Unit> units);

}  // namespace saber
