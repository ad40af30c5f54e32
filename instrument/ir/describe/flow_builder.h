// Builds the source-level control-flow graph of a function (see instrument/ir/flow.h) from its LLVM IR, for
// `saber-ir flow`.
#pragma once

#include "instrument/ir/flow.h"

namespace llvm {
class Function;
}

namespace saber::ir {

// The function must be exactly as clang emitted it.
Flow flowOf(llvm::Function& function);

}  // namespace saber::ir
