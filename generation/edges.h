// Finds edges: two inputs that differ only in one number, by the smallest possible step, and on which the
// code behaves differently. The last day of a month and the day after it are an edge. Off-by-one errors lie
// at edges.
#pragma once

#include <array>
#include <optional>

#include "core/function_ref.h"
#include "core/random.h"
#include "core/shape.h"
#include "core/value.h"

namespace saber::generation {

struct Edge {
  std::array<Value, 2> inputs;
  Hash kind = 0;  // equal for edges between the same two behaviours
};

// Runs an input, and returns a hash of what the code did. It returns nothing to end the search.
using Behaviour = FunctionRef<std::optional<Hash>(const Value& input)>;

// Moves one number of the input by a random distance. If that changes the behaviour, it finds an edge on the
// way by binary search. It finds none where every step changes the behaviour, as with a hash function.
std::optional<Edge> findEdge(Value input, const Shape& shape, Random& random, Behaviour behaviourOn);

}  // namespace saber::generation
