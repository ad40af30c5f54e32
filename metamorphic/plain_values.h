// Makes "plain" inputs for metamorphic testing: short sequences of small numbers. Inputs that were generated
// for branch coverage are full of empty lists and extreme numbers, on which a relation between two outputs
// cannot be judged or arithmetic overflows. So a function's properties are tested only on plain values.
#pragma once

#include "core/random.h"
#include "core/shape.h"
#include "core/value.h"

namespace saber::metamorphic {

// Whether the value has few parts, and none of its numbers is very large or very close to zero.
bool isPlain(const Value& value);

// Replaces the numbers and sequences in a value by new random plain ones. Objects, enums and booleans are
// kept. `shape` describes the values that the type can hold.
void makePlain(Value& value, const Shape& shape, Random& random);

}  // namespace saber::metamorphic
