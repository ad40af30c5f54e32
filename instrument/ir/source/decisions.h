// The conditions and switches that the user wrote, told apart from those that the compiler added.
#pragma once

#include <llvm/IR/Function.h>

#include <vector>

#include "core/unit.h"

namespace saber::ir {

struct Decision {
  // A conditional branch, a switch or a select. Or the jump after the last operand of && or ||, which clang
  // leaves as a value.
  llvm::Instruction* at;
  llvm::Value* condition;
  std::vector<Branch> ways;  // true then false, or a switch's successors in order
};

struct ControlFlow {
  std::vector<Decision> decisions;
  std::uint32_t complexity = 1;
};

// The function must be as clang left it.
ControlFlow controlFlowOf(llvm::Function& function);

}  // namespace saber::ir
