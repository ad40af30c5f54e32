// The calls that instrumentation inserts. A probe is a call of a small helper, "saber.…", that holds its fast
// path. So inserting one splits no block, and the tiers differ only in whether helpers are inlined.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "instrument/ir/backend.h"
#include "runtime/abi.h"

namespace saber::ir {

// Marks what it inserts, so that it is neither traced nor checked.
class ProbeBuilder : public llvm::IRBuilder<llvm::ConstantFolder, llvm::IRBuilderCallbackInserter> {
public:
  explicit ProbeBuilder(llvm::Instruction* before);

  // Of a helper, or of a function of runtime/abi.h.
  llvm::CallInst* call(const llvm::Twine& name, llvm::ArrayRef<llvm::Value*> arguments,
                       llvm::Type* result = nullptr);
  void stop(abi::Stop why);
  void stopIf(llvm::Value* condition, abi::Stop why);
  llvm::Constant* null() { return llvm::ConstantPointerNull::get(getPtrTy()); }
};

// The kinds of metadata that instrumentation leaves for its own later steps.
inline constexpr llvm::StringLiteral kProbeMark = "saber.probe";
inline constexpr llvm::StringLiteral kNodeMark = "saber.node";    // an access's TraceNode
inline constexpr llvm::StringLiteral kArrayMark = "saber.array";  // on a local that holds an array

inline bool isProbe(const llvm::Instruction& instruction) {
  return instruction.hasMetadata(kProbeMark);
}

// A table of instrumentation's own, which user code cannot access.
llvm::GlobalVariable* makeTable(llvm::Module& module, llvm::Constant* contents, bool isConstant = true);
bool isTable(const llvm::GlobalVariable& global);

// Gives the helpers their bodies, and in the optimised tier inlines them.
void defineHelpers(llvm::Module& module, Tier tier);

}  // namespace saber::ir
