// How a function's source parameters become its IR arguments. Rather than repeat the ABI's rules, this reads
// them off the prologue in which clang puts the arguments back together.
#pragma once

#include <llvm/IR/Function.h>

#include <string>
#include <vector>

#include "instrument/ir/source/inventory.h"

namespace saber::ir {

struct ArgumentSource {
  enum class Form : std::uint8_t { Bytes, Address, ResultAddress };
  Form form = Form::Bytes;
  unsigned parameter = 0;  // counting `this` first
  std::uint64_t offset = 0;
  llvm::Type* stored = nullptr;  // differs from the argument's type for a bool, and in old-style definitions
  bool isSigned = false;
};

struct CallPlan {
  std::vector<ArgumentSource> arguments;
  std::uint64_t resultOffset = 0;
  std::string refusal;  // why the function gets no thunk, or empty
};
CallPlan planCall(llvm::Function& function);

// In order, `this` first. For one passed by address, `storage` is the IR argument.
std::vector<Variable> parametersOf(llvm::Function& function);

// The slot that holds `this`, or null.
llvm::Value* objectSlotOf(llvm::Function& function);

// Whether it is the variant of a constructor or destructor that leaves out virtual bases.
bool buildsOnlyABase(llvm::Function& function);

}  // namespace saber::ir
