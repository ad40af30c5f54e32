// Finds the decisions in a function's LLVM IR: the conditions and switches that the user wrote, as opposed to
// the branches that the compiler added. They are what saber measures branch coverage and cyclomatic
// complexity on.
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

// The function must be exactly as clang emitted it.
ControlFlow controlFlowOf(llvm::Function& function);

}  // namespace saber::ir
