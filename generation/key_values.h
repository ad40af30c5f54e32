// Systematic changes that put the values which matter to the code into an input: its own constants, the keys
// of its tables, and the boundaries of floating-point types. Each changed input is passed to `attempt`, until
// that returns false.
#pragma once

#include "core/unit.h"
#include "generation/neighbours.h"

namespace saber::generation {

// Returns the numbers at which floating-point code tends to change its behaviour: those of the type and the
// `constants`, with both signs, each with the nearest number on either side. All are finite.
std::vector<double> realBoundaries(const NumberShape& shape, const Constants& constants);

// Tries each text as each string constant, each integer as each integer constant and its two neighbours, and
// each floating-point number as each of its `realBoundaries`.
void tryKeyValues(const Value& input, const Shape& shape, const Constants& constants, Attempt attempt);

// Tries each text as a token twice in a row, and as a token inside itself, such as "aabb" for "ab". That
// finds code which scans its own replacements, or fails to. The token is a string constant, or another text
// of the input.
void tryRepeatedTokens(const Value& input, const Shape& shape, const Constants& constants, Attempt attempt);

// Moves each integer to the two nearest multiples of each constant on either side. It does the same to the
// leading digits of an integer that may pack several fields: with the constants 10000 and 400, 19960229
// becomes 20000229.
void tryMultiples(const Value& input, const Shape& shape, const Constants& constants, Attempt attempt);

}  // namespace saber::generation
