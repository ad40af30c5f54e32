// What saber says to `saber-ir serve`, which compiles one module after another: starting LLVM takes longer
// than compiling most C files. Each message is one of these bytes, and then its content.
#pragma once

namespace saber::ir {

// Followed by bitcode.
enum class Tier : char {
  Quick,      // FastISel, with each probe a call
  Optimised,  // the probes are inline; several times slower to compile, and faster to run
};

enum class Compiled : char {
  Object,
  Failure,  // followed by the reason; the process then ends
};

}  // namespace saber::ir
