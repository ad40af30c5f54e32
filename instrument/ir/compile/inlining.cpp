// Inlines tiny library functions. Unoptimised library code makes ten calls for `v[i]`. Inlining removes their
// fuel and their checks, so it must be done in the same way for both tiers.
#include <llvm/Analysis/InlineCost.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

#include "instrument/ir/compile/probes.h"
#include "instrument/ir/compile/steps.h"

namespace saber::ir {
namespace {

// The size limit in instructions, after the function's own callees were inlined. It is enough for iterators,
// comparators and swaps. With a higher limit, the code grows by more than the removed calls save.
constexpr unsigned kTinyFunction = 16;

class Inliner {
public:
  Inliner(const Inventory& inventory, Backend& backend) : inventory_(inventory), backend_(backend) {}

  // Visits the callees first.
  void visit(llvm::Function& function) {
    if (function.isDeclaration() || !visited_.insert(&function).second) return;
    std::vector<llvm::CallBase*> calls;
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      auto* call = dyn_cast<llvm::CallBase>(&instruction);
      if (call && call->getCalledFunction() && !inventory_.holds(call->getCalledFunction()))
        calls.push_back(call);
    }
    bool changed = false;
    for (llvm::CallBase* call : calls) {
      llvm::Function& callee = *call->getCalledFunction();
      visit(callee);
      if (!tiny_.contains(&callee) || !fits(callee, function)) continue;
      llvm::InlineFunctionInfo unused;
      changed |=
          llvm::InlineFunction(*call, unused, /*MergeAttributes=*/false, nullptr, /*InsertLifetime=*/false)
              .isSuccess();
    }
    if (changed) {
      backend_.promoteLocals(function);
      mergeBlocks(function);
    }
    if (inventory_.holds(&function)) return;
    simplify(function);
    const bool isTiny = function.getInstructionCount() <= kTinyFunction ||
                        function.hasFnAttribute(llvm::Attribute::AlwaysInline);
    if (isTiny && llvm::isInlineViable(function).isSuccess()) tiny_.insert(&function);
  }

private:
  static bool fits(const llvm::Function& callee, const llvm::Function& caller) {
    return callee.hasFnAttribute(llvm::Attribute::AlwaysInline) ||
           callee.getFnAttribute("target-features") == caller.getFnAttribute("target-features");
  }

  static void simplify(llvm::Function& function) {
    for (llvm::BasicBlock& block : function) {
      llvm::SimplifyInstructionsInBlock(&block);
      llvm::ConstantFoldTerminator(&block);
    }
    llvm::removeUnreachableBlocks(function);
    mergeBlocks(function);
  }

  const Inventory& inventory_;
  Backend& backend_;
  llvm::DenseSet<const llvm::Function*> visited_;
  llvm::DenseSet<const llvm::Function*> tiny_;
};

}  // namespace

void mergeBlocks(llvm::Function& function) {
  for (llvm::BasicBlock& block : llvm::make_early_inc_range(function))
    llvm::MergeBlockIntoPredecessor(&block);
  // Most locals are overwritten before they are read, so the code that fills them is now dead.
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::reverse(function.getEntryBlock()))) {
    if (isProbe(instruction) && llvm::isInstructionTriviallyDead(&instruction)) instruction.eraseFromParent();
  }
}

void inlineTinyLibraryFunctions(llvm::Module& module, const Inventory& inventory, Backend& backend) {
  Inliner inliner(inventory, backend);
  for (llvm::Function& function : module) inliner.visit(function);
  for (bool erased = true; std::exchange(erased, false);) {
    for (llvm::Function& function : llvm::make_early_inc_range(module)) {
      if (!function.use_empty() || inventory.holds(&function) ||
          !(function.hasLocalLinkage() || function.isDeclaration()))
        continue;
      function.eraseFromParent();
      erased = true;
    }
  }
}

}  // namespace saber::ir
