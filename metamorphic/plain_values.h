// Tests made for coverage are full of empty lists and extreme numbers, on which no checker can tell, or on
// which arithmetic wraps. Properties are about plain values.
#pragma once

#include "core/random.h"
#include "core/shape.h"
#include "core/value.h"

namespace saber::metamorphic {

// Whether it is small, and its numbers are moderate.
bool isPlain(const Value& value);

// Replaces the numbers and sequences in a value by fresh plain ones. Objects, enums and flags stay.
void makePlain(Value& value, const Shape& shape, Random& random);

}  // namespace saber::metamorphic
