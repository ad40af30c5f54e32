// The protocol between saber and its compile server, `saber-ir serve`, which instruments and compiles one
// LLVM module after another. It is a server because starting LLVM takes longer than compiling most C files.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/serialize.h"

namespace saber::ir {

// How much to optimise.
enum class Tier : char {
  Quick,      // FastISel; each inserted check stays a call
  Optimised,  // the checks are inlined; several times slower to compile, and faster to run
};

struct CompileRequest {
  Tier tier{};
  std::string bitcode;
  std::vector<std::uint32_t> unusedCopies;  // as in Unit
  SABER_SERIALIZE(tier, bitcode, unusedCopies)
};

// The first byte of a reply, which its content follows.
enum class Compiled : char {
  Object,
  Failure,  // followed by the reason; the process then ends
};

}  // namespace saber::ir
