// The first step of minimising an input that has long lists or deep trees. Each try of such an input is
// expensive, so this step uses binary searches, and leaves runs of one item, which print briefly.
#pragma once

#include "core/function_ref.h"
#include "generation/parts.h"

namespace saber::generation {

// Whether the part is a long list or sequence of calls, and consists of a few runs of equal items.
bool isFewLongRuns(const Part& part);

// `stillShows` is as for `shrink`.
void shorten(Value& input, const Shape& shape, FunctionRef<bool(Value&)> stillShows);

}  // namespace saber::generation
