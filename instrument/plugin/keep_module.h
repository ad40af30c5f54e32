#pragma once

#include "core/hash.h"

namespace llvm {
class Module;
}

namespace saber::instrument {

// Makes the module carry its own bitcode, as it is now, into its object file. Returns the bitcode's digest.
Hash keepModule(llvm::Module& module);

bool isKept(const llvm::Module& module);

}  // namespace saber::instrument
