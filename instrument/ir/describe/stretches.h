#pragma once

#include "instrument/ir/flow.h"

namespace llvm {
class Function;
}

namespace saber::ir {

// The function must be as clang left it.
Flow flowOf(llvm::Function& function);

}  // namespace saber::ir
