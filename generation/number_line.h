// Gives each number of a type a position, so that neighbouring numbers have neighbouring positions. A binary
// search over positions works in the same way for integers and for floating-point numbers.
#pragma once

#include "generation/numbers.h"

namespace saber::generation {

// The positions of all finite numbers of the type.
Range positionsOf(const NumberShape& shape);
// Infinities and NaN have positions outside of `positionsOf`.
__int128 positionOf(const Value& number, const NumberShape& shape);
void setPosition(Value& number, const NumberShape& shape, __int128 position);

}  // namespace saber::generation
