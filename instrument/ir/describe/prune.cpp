#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IRBuilder.h>

#include "instrument/ir/describe/describe.h"
#include "instrument/ir/source/inventory.h"

namespace saber::ir {
namespace {

// The JIT has no dynamic loader to resolve an ifunc, so it becomes a function that asks its resolver.
void replaceIndirectFunction(llvm::GlobalIFunc& indirect) {
  auto* type = cast<llvm::FunctionType>(indirect.getValueType());
  auto* function = llvm::Function::Create(type, indirect.getLinkage(), "", indirect.getParent());
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(indirect.getContext(), "", function));
  llvm::Value* chosen =
      builder.CreateCall(llvm::FunctionType::get(builder.getPtrTy(), false), indirect.getResolver());
  const llvm::SmallVector<llvm::Value*> arguments(llvm::make_pointer_range(function->args()));
  llvm::CallInst* call = builder.CreateCall(type, chosen, arguments);
  call->setTailCallKind(llvm::CallInst::TCK_MustTail);
  builder.CreateRet(type->getReturnType()->isVoidTy() ? nullptr : call);
  function->takeName(&indirect);
  indirect.replaceAllUsesWith(function);
  indirect.eraseFromParent();
}

void makeSelfContained(llvm::Module& module) {
  module.setModuleInlineAsm("");
  for (llvm::GlobalIFunc& indirect : llvm::make_early_inc_range(module.ifuncs()))
    replaceIndirectFunction(indirect);
  for (llvm::GlobalObject& object : module.global_objects()) {
    object.setComdat(nullptr);
    if (object.hasAvailableExternallyLinkage()) object.setLinkage(llvm::GlobalValue::InternalLinkage);
  }
  module.getComdatSymbolTable().clear();
  if (llvm::GlobalVariable* handle = module.getNamedGlobal("__dso_handle");
      handle && handle->isDeclaration()) {
    handle->setInitializer(llvm::Constant::getNullValue(handle->getValueType()));
    handle->setLinkage(llvm::GlobalValue::InternalLinkage);
  }
}

void dropLibraryDebugInformation(llvm::Module& module) {
  const Inventory inventory(module);
  for (llvm::Function& function : module) {
    if (inventory.holds(&function)) continue;
    llvm::stripDebugInfo(function);
    // Any file that needs it has a copy of its own.
    if (function.hasLinkOnceLinkage()) function.setLinkage(llvm::GlobalValue::InternalLinkage);
  }
  for (llvm::GlobalVariable& global : module.globals()) {
    if (!inventory.holds(&global)) global.eraseMetadata(llvm::LLVMContext::MD_dbg);
  }
  for (llvm::DICompileUnit* unit : module.debug_compile_units()) {
    unit->replaceEnumTypes(nullptr);
    unit->replaceRetainedTypes(nullptr);
    unit->replaceGlobalVariables(nullptr);
    unit->replaceImportedEntities(nullptr);
    unit->replaceMacros(nullptr);
  }
}

}  // namespace

void prune(llvm::Module& module) {
  for (const char* name : {"llvm.used", "llvm.compiler.used", "llvm.global.annotations", "llvm.global_dtors",
                           "llvm.embedded.module", "llvm.cmdline"}) {
    if (llvm::GlobalVariable* list = module.getNamedGlobal(name)) list->eraseFromParent();
  }
  makeSelfContained(module);

  const Inventory inventory(module);
  eraseUnused(module,
              std::vector<llvm::GlobalValue*>(inventory.functions.begin(), inventory.functions.end()));
  dropLibraryDebugInformation(module);
}

}  // namespace saber::ir
