#pragma once

#include "core/hash.h"

namespace llvm {
class Module;
}

namespace saber::instrument {

// Lets `saber record` watch the module's calls, and tell its tests apart. The module must be as clang left
// it, with its debug information. See runtime/recorder/hooks.h.
void addRecordingProbes(llvm::Module& module, Hash moduleDigest);

}  // namespace saber::instrument
