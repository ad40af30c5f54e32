// A function's parameters and result as its source declares them, and how those of two functions are paired.
#pragma once

#include <string>
#include <vector>

#include "instrument/ir/source/call_abi.h"
#include "solver/code/source_types.h"
#include "solver/protocol.h"

namespace saber::solver {

struct Parameter {
  std::string name;
  SourceType type;
  bool isHiddenPointer;  // an object of a class that the caller builds, and of which it passes the address
};

struct Signature {
  // The function must have debug information, and be exactly as clang emitted it.
  explicit Signature(llvm::Function& function);

  std::vector<Parameter> parameters;  // `this` first
  bool hasThis = false;
  SourceType result = nullptr;
  ir::CallAbi abi;
};

// Returns the requested pairs as positions in Signature::parameters, with the pair for `this`. Throws Refusal
// if a parameter does not exist, or has two partners.
std::vector<ParameterPair> pairParameters(const Signature& first, const Signature& second,
                                          const std::vector<ParameterPair>& requested);

}  // namespace saber::solver
