#include "instrument/plugin/recording_probes.h"

#include <llvm/IR/Constants.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "instrument/ir/source/inventory.h"
#include "instrument/plugin/probes/probes.h"
#include "runtime/recorder/hooks.h"

namespace saber::instrument {
namespace {

// The module attaches before all of the user's static constructors, and detaches after all static
// destructors.
constexpr int kAttachPriority = 1;

// Functions of test frameworks are skipped too, since a project may hold a copy of its framework.
bool takesProbes(llvm::Function& function) {
  const bool endsInAJump = llvm::any_of(
      function, [](const llvm::BasicBlock& block) { return block.getTerminatingMustTailCall(); });
  return !endsInAJump && !function.hasFnAttribute(llvm::Attribute::Naked) &&
         !function.isPresplitCoroutine() && !function.hasAvailableExternallyLinkage() &&
         !recorder::belongsToAFramework(function.getName());
}

// The recorder finds a C string's length by itself, and other constants' sizes in the symbol table. Listing a
// constant that holds addresses would keep the linker from dropping what it points to.
bool isWorthListing(llvm::GlobalVariable& global, const ir::Inventory& inventory) {
  if (global.isDeclarationForLinker() || global.isThreadLocal() || global.hasSection() ||
      global.getAddressSpace() != 0 || (global.hasComdat() && global.hasLocalLinkage()) ||
      global.getName().starts_with("llvm.")) {
    return false;
  }
  if (!global.isConstant()) return inventory.holds(&global);
  const auto* data = dyn_cast<llvm::ConstantDataSequential>(global.getInitializer());
  return !(data && data->isCString()) && !global.getInitializer()->needsRelocation();
}

llvm::GlobalVariable* makeTable(llvm::Module& module, llvm::Constant* contents, bool isConstant,
                                const char* name) {
  return new llvm::GlobalVariable(module, contents->getType(), isConstant, llvm::GlobalValue::PrivateLinkage,
                                  contents, name);
}

// Makes a constant table of 64-bit words and pointers.
llvm::Constant* makeWords(llvm::Module& module, llvm::ArrayRef<llvm::Constant*> words, const char* name) {
  return makeTable(module, llvm::ConstantStruct::getAnon(module.getContext(), words), /*isConstant=*/true,
                   name);
}

void startFunction(ProbeBuilder& builder, llvm::Module& module, const char* name) {
  auto* function =
      llvm::Function::createWithDefaultAttr(llvm::FunctionType::get(builder.getVoidTy(), false),
                                            llvm::GlobalValue::InternalLinkage, 0, name, &module);
  function->setDoesNotThrow();
  llvm::LLVMContext& context = module.getContext();
  builder.moveBefore(llvm::ReturnInst::Create(context, llvm::BasicBlock::Create(context, "", function)));
}

void attachAndDetach(ProbeBuilder& builder, llvm::Module& module) {
  auto* attach =
      llvm::Function::Create(llvm::FunctionType::get(builder.getVoidTy(), {builder.getPtrTy()}, false),
                             llvm::GlobalValue::ExternalWeakLinkage, recorder::kAttachSymbol, module);
  // Called through the GOT, so that even a program linked at a fixed address asks the dynamic loader for it.
  attach->addFnAttr(llvm::Attribute::NonLazyBind);
  startFunction(builder, module, "saber.attach");
  builder.onlyIf(builder.CreateIsNotNull(attach));
  builder.CreateCall(attach, {builder.table()});
  llvm::appendToGlobalCtors(module, builder.GetInsertBlock()->getParent(), kAttachPriority);

  startFunction(builder, module, "saber.detach");
  builder.onlyIfRecording();
  builder.callHook(offsetof(recorder::Hooks, detach), builder.getVoidTy(), {builder.table()});
  llvm::appendToGlobalDtors(module, builder.GetInsertBlock()->getParent(), kAttachPriority);
}

}  // namespace

void addRecordingProbes(llvm::Module& module, Hash moduleDigest) {
  if (!llvm::StringRef(module.getTargetTriple()).starts_with("x86_64") ||
      module.getDataLayout().getPointerSize() != 8 || module.debug_compile_units().empty()) {
    return;
  }
  const ir::Inventory inventory(module);
  llvm::Type* word = llvm::Type::getInt64Ty(module.getContext());
  llvm::PointerType* pointer = llvm::PointerType::getUnqual(module.getContext());
  const auto number = [&](std::uint64_t value) { return llvm::ConstantInt::get(word, value); };

  llvm::SmallVector<llvm::Constant*> variables;
  for (llvm::GlobalVariable& global : module.globals()) {
    if (!isWorthListing(global, inventory)) continue;
    variables.append({&global, number(module.getDataLayout().getTypeAllocSize(global.getValueType())),
                      number(hashText(global.getName()))});
  }

  auto* tableType = llvm::StructType::get(pointer, word, word, pointer, pointer, word, pointer, word);
  llvm::GlobalVariable* table =
      makeTable(module, llvm::Constant::getNullValue(tableType), false, "saber.module");
  auto* countdownsType =
      llvm::ArrayType::get(llvm::Type::getInt32Ty(module.getContext()), inventory.functions.size());
  llvm::GlobalVariable* countdowns =
      makeTable(module, llvm::Constant::getNullValue(countdownsType), false, "saber.countdowns");

  ProbeBuilder builder(*table);
  llvm::SmallVector<llvm::Constant*> functions;
  std::uint64_t count = 0;
  for (llvm::Function* function : inventory.functions) {
    if (!takesProbes(*function)) continue;
    // This comes first, so that it does not mistake the stack slots of the call probe for the user's locals.
    probeLocals(builder, *function);
    llvm::Value* countdown = builder.offsetFrom(countdowns, count * sizeof(std::uint32_t));
    const unsigned arguments = probeCall(builder, *function, count++, countdown);
    functions.append({number(hashText(function->getName())), number(arguments)});
  }
  probeTests(builder, module);

  constexpr std::size_t kWordsPerVariable = sizeof(recorder::ProbedVariable) / sizeof(std::uint64_t);
  table->setInitializer(llvm::ConstantStruct::get(
      tableType,
      {llvm::ConstantPointerNull::get(pointer), number(recorder::kHooksVersion), number(moduleDigest),
       countdowns, makeWords(module, functions, "saber.functions"), number(count),
       makeWords(module, variables, "saber.variables"), number(variables.size() / kWordsPerVariable)}));
  attachAndDetach(builder, module);
}

}  // namespace saber::instrument
