// A mapping says which input of one function corresponds to which input of another, and the same for their
// outputs. With it, two functions with different signatures can be run on the same data and their results
// compared. Inputs and outputs are called ports (see port.h), and each function numbers its own.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/value.h"
#include "evidence/circumstances.h"

namespace saber::evidence {

// 0 for the first function of a pair, and 1 for the second.
using SideIndex = std::size_t;
inline constexpr std::array<SideIndex, 2> kSides = {0, 1};
constexpr SideIndex otherSide(SideIndex side) {
  return 1 - side;
}

// The numbers of two corresponding ports, indexed by side.
using PortPair = std::array<std::uint32_t, 2>;

// The pair that holds this port of this side, or null.
inline const PortPair* pairWith(std::span<const PortPair> pairs, SideIndex side, std::size_t port) {
  const auto found = std::ranges::find(pairs, port, [&](const PortPair& pair) { return pair[side]; });
  return found == pairs.end() ? nullptr : &*found;
}

// One mapping must hold for all input values. If each call could choose its own, `a - b` would equal `|a -
// b|`.
struct Mapping {
  std::vector<PortPair> inputs;
  std::vector<PortPair> outputs;

  bool operator==(const Mapping&) const = default;
  SABER_SERIALIZE(inputs, outputs)
};

// An input for a pair of functions, in the form that one of the two takes. The mapping converts it for the
// other.
struct SidedInput {
  SideIndex side = 0;
  Value input;  // a record with an item for each of that function's parameters, globals and streams
  Circumstances circumstances;
  SABER_SERIALIZE(side, input, circumstances)
};

}  // namespace saber::evidence
