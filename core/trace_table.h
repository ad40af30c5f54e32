// The instructions of the user's functions, as the pass lays them down in each object for tracing to refer
// to.
#pragma once

#include <array>
#include <cstdint>

namespace saber {

// What an instruction does, whatever its types. Casts, debug and lifetime markers make no node.
enum class OpcodeClass : std::uint32_t {
  Argument,
  Arithmetic,  // add and subtract, integer or real
  Multiply,    // multiply, divide and remainder
  Bitwise,
  Compare,
  Choose,  // select
  Merge,   // phi
  Address,
  Load,
  Store,
  Branch,  // conditional, or a switch
  Call,    // indirect, or of a function that the user wrote
  Return,
  Other,
};

// A label is an OpcodeClass, or has this bit and a hash of the callee's qualified name without template
// arguments.
inline constexpr std::uint32_t kNamedCallLabel = 0x8000'0000;

enum class TraceRole : std::uint8_t {
  Plain,
  // Stands first in a function's first block and is no instruction. Its label is the one that a call from
  // another file would have, which tells such a call from a library call.
  Entry,
  Filler,  // stands in a block that has no node of its own, and is no instruction either
};

// A block is a run of nodes up to one that ends it. A function's Argument nodes follow its Entry, in order.
struct TraceNode {
  std::uint32_t label;
  std::uint32_t line;
  std::array<std::int32_t, 4> operands;  // distances to the nodes that produce the first operands; 0 for none
  TraceRole role;
  bool endsBlock;
};

}  // namespace saber
