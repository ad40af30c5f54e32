// Builds a function's LineTable (see instrument/ir/line_table.h) from its LLVM IR, for `saber-ir lines`.
#pragma once

#include "instrument/ir/line_table.h"

namespace llvm {
class Function;
}

namespace saber::ir {

// The function must be exactly as clang emitted it.
LineTable lineTableOf(llvm::Function& function);

}  // namespace saber::ir
