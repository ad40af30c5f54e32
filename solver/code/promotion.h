// Moves local variables into registers, without losing a bad access or a read of an uninitialised value.
// LLVM's SROA by itself deletes the first, and gives the second whatever value suits it.
#pragma once

#include <llvm/IR/Function.h>

#include "instrument/ir/backend.h"

namespace saber::solver {

// The function must have its checks. The locals that stay in memory get a Keep marker.
void promoteLocals(llvm::Function& function, ir::Backend& backend);

void removeKeepMarkers(llvm::Function& function);

}  // namespace saber::solver
