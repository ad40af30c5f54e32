// A table that describes the instructions of the user's functions. The instrumentation pass writes it into
// each compiled object, and execution traces refer to its entries.
#pragma once

#include <array>
#include <cstdint>

namespace saber {

// What an instruction does, regardless of its types. Casts, debug markers and lifetime markers have no node.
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

// A node's label is either an OpcodeClass or, for a call by name, this bit plus a hash of the callee's
// qualified name without template arguments.
inline constexpr std::uint32_t kNamedCallLabel = 0x8000'0000;

enum class TraceRole : std::uint8_t {
  Plain,
  // Marks the start of a function, and is not an instruction. It has the label that a call to the function
  // from another file has, so that such a call can be distinguished from a library call.
  Entry,
  Filler,  // a placeholder in a block that has no other node; not an instruction
};

// What the code does with a value that it loads or that a call returns. If saber has to assume that value, it
// chooses one that suits the use.
enum class ValueUse : std::uint8_t {
  Unknown,         // it is only copied, or the instruction yields no value
  Number,          // an integer
  ComparedNumber,  // an integer that is compared with a constant
  MaskedNumber,    // an integer of which the bits in a constant are tested
  Real,
  FollowedPointer,  // a pointer that is used without a test for null
  TestedPointer,    // a pointer that is compared with null
  PassedPointer,    // a pointer that is only passed on, stored or returned
};

// A basic block is a sequence of nodes whose last one has `endsBlock` set. A function's Argument nodes follow
// its Entry, in order.
struct TraceNode {
  std::uint32_t label;
  std::uint32_t line;
  std::array<std::int32_t, 4> operands;  // distances to the nodes that produce the first operands; 0 for none
  TraceRole role;
  bool endsBlock;
  ValueUse use;           // of a load
  std::int32_t constant;  // the constant that `use` refers to
};

}  // namespace saber
