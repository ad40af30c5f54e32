// Systematic (not random) changes to the arguments of a call (its input), to reach branches that random
// mutation is unlikely to reach. Each changed input, a "neighbour", is passed to `attempt`, until that
// returns false. Neighbours still fit the Shape, the description of the values that the input's type can
// hold.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "core/function_ref.h"
#include "core/shape.h"
#include "core/value.h"

namespace saber::generation {

using Attempt = FunctionRef<bool(Value&)>;

// The operands of the comparisons that a call made, each pair once.
struct Operands {
  std::vector<std::pair<std::int64_t, std::int64_t>> integers;
  std::vector<std::pair<double, double>> reals;
  std::vector<std::pair<std::string, std::string>> texts;
};

// If the input contains one operand of a comparison, as a number, a length or a run of bytes, this tries the
// other operand in its place. If it contains neither, this shifts its numbers by the difference of the
// operands.
void replaceOperands(const Value& input, const Shape& shape, const Operands& operands, Attempt attempt);

// Tries each number at its type's boundaries and at each of the 256 values that a byte can hold, and each
// text with every byte added at either end. This is for code that looks values up in a table, and so makes no
// comparison that could guide a search.
void sweep(const Value& input, const Shape& shape, Attempt attempt);

}  // namespace saber::generation
