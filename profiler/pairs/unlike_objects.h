// Assumed memory gives two functions the same bytes. Those are the same object only if both functions read
// them with the same layout, so otherwise a difference shows nothing.
#pragma once

#include "evidence/comparison.h"
#include "profiler/pairs/pair_runner.h"

namespace saber::profiler::pairs {

// Takes a runner that has just run both functions. If they got objects of different layouts, this lists those
// as unmatched inputs in `comparison`, and returns true. So it does if each has an input that the other
// lacks.
bool noteUnlikeObjects(const PairRunner& runner, evidence::Comparison& comparison);

}  // namespace saber::profiler::pairs
