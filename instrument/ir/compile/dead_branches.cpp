// Finds the branches that no input can take, by marking each one and seeing which marks LLVM's optimiser
// removes.
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "instrument/ir/compile/compile.h"
#include "instrument/ir/compile/steps.h"

namespace saber::ir {
namespace {

// Each pass sees one function, so nothing is assumed about its callers, its callees or the values of
// variables.
constexpr std::string_view kSimplifications =
    "function(sroa,early-cse,instcombine<no-verify-fixpoint>,sccp,simplifycfg,correlated-propagation,jump-"
    "threading,"
    "gvn,instcombine<no-verify-fixpoint>,correlated-propagation,sccp,simplifycfg)";

llvm::Function* markBefore(llvm::Instruction* place) {
  llvm::Module& module = *place->getModule();
  auto* mark =
      llvm::Function::Create(llvm::FunctionType::get(llvm::Type::getVoidTy(module.getContext()), false),
                             llvm::GlobalValue::ExternalLinkage, "saber.mark", module);
  mark->setOnlyAccessesInaccessibleMemory();
  mark->setDoesNotThrow();
  llvm::CallInst::Create(mark, {}, "", place->getIterator());
  return mark;
}

}  // namespace

std::vector<bool> findDeadBranches(llvm::Function& function) {
  llvm::Module& module = *function.getParent();
  std::vector<llvm::Function*> marks;
  const ControlFlow flow = controlFlowOf(function);
  for (const Decision& decision : flow.decisions) {
    if (decision.at->isTerminator() && decision.at->getNumSuccessors() > 1) {
      for (unsigned way = 0; way < decision.ways.size(); ++way)
        marks.push_back(markBefore(placeOnEdge(*decision.at, way)));
      continue;
    }
    llvm::Instruction* ifTrue = nullptr;
    llvm::Instruction* ifFalse = nullptr;
    llvm::SplitBlockAndInsertIfThenElse(decision.condition, decision.at, &ifTrue, &ifFalse);
    marks.push_back(markBefore(ifTrue));
    marks.push_back(markBefore(ifFalse));
  }
  for (llvm::Function& other : module) {
    if (&other != &function && !other.isDeclaration()) other.deleteBody();
  }
  function.removeFnAttr(llvm::Attribute::OptimizeNone);
  Backend(Tier::Quick).run(module, kSimplifications);
  std::vector<bool> isDead;
  for (const llvm::Function* mark : marks) isDead.push_back(mark->use_empty());
  return isDead;
}

}  // namespace saber::ir
