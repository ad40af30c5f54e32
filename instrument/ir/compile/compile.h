#pragma once

#include <cstdint>
#include <string>

#include "instrument/ir/backend.h"

namespace saber::ir {

// What becomes of inline assembly that makes no system call.
enum class Assembly : std::uint8_t { Run, Stop };

// Instruments a pruned module as runtime/abi.h lays down, and gives the object for the JIT.
std::string compile(llvm::Module& module, Tier tier, Assembly assembly);

}  // namespace saber::ir
