// Inserts probes into the LLVM IR of the user's code. A probe is a run-time check or a counter (see
// runtime/abi.h).
//
// Each probe is a call of a small helper function, whose name starts with `saber.`. The helper handles the
// common case itself, and calls the runtime for the rest. Because a probe is only a call, inserting it leaves
// the function's basic blocks as they were. The quick and optimised builds (tiers) differ only in whether the
// helpers are inlined.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "instrument/ir/backend.h"
#include "runtime/abi.h"

namespace saber::ir {

// An IRBuilder that marks the instructions that it inserts, so that later steps neither trace nor check them.
class ProbeBuilder : public llvm::IRBuilder<llvm::ConstantFolder, llvm::IRBuilderCallbackInserter> {
public:
  explicit ProbeBuilder(llvm::Instruction* before);

  // Inserts a call of a helper, or of a function of runtime/abi.h.
  llvm::CallInst* call(const llvm::Twine& name, llvm::ArrayRef<llvm::Value*> arguments,
                       llvm::Type* result = nullptr);
  // These insert a probe that ends the call of the user's function.
  void stop(abi::Stop why);
  void stopIf(llvm::Value* condition, abi::Stop why);
  llvm::Constant* null() { return llvm::ConstantPointerNull::get(getPtrTy()); }
};

// The kinds of metadata that instrumentation leaves for its own later steps.
inline constexpr llvm::StringLiteral kProbeMark = "saber.probe";
// On a memory access: its entry in the trace table.
inline constexpr llvm::StringLiteral kNodeMark = "saber.node";
inline constexpr llvm::StringLiteral kArrayMark = "saber.array";  // on a local that holds an array

inline bool isProbe(const llvm::Instruction& instruction) {
  return instruction.hasMetadata(kProbeMark);
}

// Adds a table for the instrumentation's own use, which user code cannot access.
llvm::GlobalVariable* makeTable(llvm::Module& module, llvm::Constant* contents, bool isConstant = true);
bool isTable(const llvm::GlobalVariable& global);

// Gives the helpers their bodies, and in the optimised tier inlines them.
void defineHelpers(llvm::Module& module, Tier tier);

}  // namespace saber::ir
