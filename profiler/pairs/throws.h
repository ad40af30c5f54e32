// Compares two calls that threw exceptions of one type: by the exceptions' fields, and by the state that the
// calls left behind.
#pragma once

#include "evidence/example.h"
#include "profiler/pairs/pair_runner.h"

namespace saber::profiler::pairs {

// What the last call of `side` left that the other call did not. Empty if the two left the same.
std::vector<evidence::PortValue> differencesAfterThrow(const PairRunner& runner, evidence::SideIndex side);

}  // namespace saber::profiler::pairs
