// The entry point of `saber-ir compile`. It adds run-time checks to the LLVM module of one source file, and
// compiles it to an object that saber's worker process can load and call safely. The checks cover memory
// accesses, undefined arithmetic, branch coverage and a limit on the work done.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "instrument/ir/backend.h"

namespace saber::ir {

// Whether inline assembly that makes no system call is run, or ends the call that reaches it.
enum class Assembly : std::uint8_t { Run, Stop };

// Erases the user's functions at these positions, which must ascend, and the library code that only they use.
void eraseFunctions(llvm::Module& module, std::span<const std::uint32_t> positions);

// Instruments a pruned module as runtime/abi.h specifies, and returns the object file for the JIT.
std::string compile(llvm::Module& module, Tier tier, Assembly assembly);

}  // namespace saber::ir
