// The entry points of `saber-ir describe`, which indexes the LLVM module of one source file. The result is a
// Unit: a description of the file's functions, globals and types that the rest of saber can use without LLVM.
#pragma once

#include "core/unit.h"

namespace llvm {
class Module;
}

namespace saber::ir {

// Drops all that the user's functions do not reach, and the debug information of library code.
void prune(llvm::Module& module);

// The module must have been pruned. The caller sets the unit's `digest` and `linkedInto`.
Unit describe(llvm::Module& module);

}  // namespace saber::ir
