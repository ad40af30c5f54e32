// The protocol between saber and its compile server, `saber-ir serve`, which instruments and compiles one
// LLVM module after another. It is a server because starting LLVM takes longer than compiling most C files.
// Each message is one byte from the enums below, followed by its content.
#pragma once

namespace saber::ir {

// A request: how much to optimise. It is followed by the bitcode.
enum class Tier : char {
  Quick,      // FastISel; each inserted check stays a call
  Optimised,  // the checks are inlined; several times slower to compile, and faster to run
};

enum class Compiled : char {
  Object,
  Failure,  // followed by the reason; the process then ends
};

}  // namespace saber::ir
