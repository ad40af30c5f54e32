// Works out how a function's source parameters map to its LLVM IR arguments, which the ABI may have split,
// merged or passed by address. saber needs this to call any function with generated arguments, and to record
// its calls. Instead of repeating the ABI's rules, it reads them from the prologue in which clang reassembles
// the parameters.
#pragma once

#include <llvm/IR/Function.h>

#include <string>
#include <vector>

#include "instrument/ir/source/inventory.h"

namespace saber::ir {

struct ArgumentSource {
  enum class Kind : std::uint8_t { Bytes, Address, ResultAddress };
  Kind kind = Kind::Bytes;
  unsigned parameter = 0;  // counting `this` first
  std::uint64_t offset = 0;
  llvm::Type* stored = nullptr;  // differs from the argument's type for a bool, and in old-style definitions
  bool isSigned = false;
};

struct CallAbi {
  std::vector<ArgumentSource> arguments;
  std::uint64_t resultOffset = 0;
  std::string refusal;  // why saber cannot call the function, or empty
};
CallAbi callAbiOf(llvm::Function& function);

// Returns the parameters in order, `this` first. For one that is passed by address, `storage` is the IR
// argument.
std::vector<Variable> parametersOf(llvm::Function& function);

// The slot that holds `this`, or null.
llvm::Value* objectSlotOf(llvm::Function& function);

// Whether it is the variant of a constructor or destructor that leaves out virtual bases.
bool buildsOnlyABase(llvm::Function& function);

}  // namespace saber::ir
