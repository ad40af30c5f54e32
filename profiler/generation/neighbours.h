// Systematic changes of one input. Each function shows every neighbour to `attempt`, until that returns
// false. Neighbours keep the rules of the shape.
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

// What a call compared, each pair once.
struct Operands {
  std::vector<std::pair<std::int64_t, std::int64_t>> integers;
  std::vector<std::pair<double, double>> reals;
  std::vector<std::pair<std::string, std::string>> texts;
};

// Where the input holds one side of a comparison, as a number, a length or a run of bytes, puts the other
// side. Where it holds neither, moves its numbers by the distance between the sides.
void replaceOperands(const Value& input, const Shape& shape, const Operands& operands, Attempt attempt);

// Gives each number its type's boundaries and every value of a byte, and each text every byte at its ends.
// Code that looks values up in a table makes no comparison that could guide a search.
void sweep(const Value& input, const Shape& shape, Attempt attempt);

}  // namespace saber::generation
