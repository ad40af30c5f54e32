// Random changes that the ordinary mutator seldom makes, because it prefers small and plain values: integers
// from the whole range of their type, floating-point numbers at boundaries, extreme bytes, and texts that
// repeat a few tokens.
#pragma once

#include "generation/generator.h"

namespace saber::generation {

// Changes some numbers and texts of the input. The result still fits the shape.
void makeExtreme(Value& input, const Shape& shape, Generator& generator);

}  // namespace saber::generation
