// The part of saber's clang plugin that instruments the user's build, so that `saber record` can record the
// function calls of each test. The inserted code does nothing unless the recorder library is loaded.
#pragma once

#include "core/hash.h"

namespace llvm {
class Module;
}

namespace saber::instrument {

// The module must be exactly as clang emitted it, with its debug information. See runtime/recorder/hooks.h.
void addRecordingProbes(llvm::Module& module, Hash moduleDigest);

}  // namespace saber::instrument
