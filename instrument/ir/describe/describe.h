#pragma once

#include "core/unit.h"

namespace llvm {
class Module;
}

namespace saber::ir {

// Drops all that the user's functions do not reach, and the debug information of library code.
void prune(llvm::Module& module);

// Of a pruned module. `digest` and `linkedInto` are left for the caller.
Unit describe(llvm::Module& module);

}  // namespace saber::ir
