// The part of saber's clang plugin that embeds a source file's unoptimised LLVM bitcode in its object file,
// so that saber can later index the code from the build's outputs. kept_module.h has the format.
#pragma once

#include "core/hash.h"

namespace llvm {
class Module;
}

namespace saber::instrument {

// Embeds the module's current bitcode in the module itself, and returns the bitcode's digest.
Hash keepModule(llvm::Module& module);

bool isKept(const llvm::Module& module);

}  // namespace saber::instrument
