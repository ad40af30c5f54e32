#pragma once

#include "core/function_ref.h"
#include "core/shape.h"
#include "core/value.h"

namespace saber::generation {

// Makes the input as short and plain as it can be while `stillShows` holds, within a bounded number of tries.
// `stillShows` may normalise the candidate.
void shrink(Value& input, const Shape& shape, FunctionRef<bool(Value&)> stillShows);

}  // namespace saber::generation
