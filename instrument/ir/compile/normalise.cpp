// Normalises a module, so that it behaves the same whatever flags it was compiled with, and can be loaded at
// any address.
#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/Analysis/MemoryBuiltins.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Local.h>

#include <optional>

#include "instrument/ir/compile/probes.h"
#include "instrument/ir/compile/steps.h"

namespace saber::ir {
namespace {

using llvm::Attribute;

// Keeps the attributes that decide how a function is called or which instructions it may use. The rest are
// promises to the optimiser, hints and sanitizers.
bool isNeeded(Attribute attribute, llvm::AttributeSet others) {
  if (attribute.isStringAttribute()) {
    return llvm::is_contained({"target-cpu", "target-features", "min-legal-vector-width"},
                              attribute.getKindAsString());
  }
  if (attribute.hasAttribute(Attribute::Alignment)) return others.hasAttribute(Attribute::ByVal);
  return llvm::is_contained({Attribute::ZExt, Attribute::SExt, Attribute::ByVal, Attribute::StructRet,
                             Attribute::InReg, Attribute::ElementType, Attribute::Nest, Attribute::NoUnwind,
                             Attribute::UWTable, Attribute::ReturnsTwice, Attribute::AlwaysInline,
                             Attribute::PresplitCoroutine, Attribute::StrictFP, Attribute::NoReturn},
                            attribute.getKindAsEnum());
}

llvm::AttributeList neededOf(llvm::AttributeList list, llvm::LLVMContext& context) {
  llvm::AttributeList needed;
  for (const unsigned index : list.indexes()) {
    llvm::AttrBuilder kept(context);
    for (const Attribute attribute : list.getAttributes(index)) {
      if (isNeeded(attribute, list.getAttributes(index))) kept.addAttribute(attribute);
    }
    needed = needed.addAttributesAtIndex(context, index, kept);
  }
  return needed;
}

void replaceBodyWithStop(llvm::Function& function, abi::Stop why) {
  const llvm::GlobalValue::LinkageTypes linkage = function.getLinkage();
  function.deleteBody();
  function.setLinkage(linkage);
  auto* block = llvm::BasicBlock::Create(function.getContext(), "", &function);
  ProbeBuilder(new llvm::UnreachableInst(function.getContext(), block)).stop(why);
}

void normaliseFunction(llvm::Function& function) {
  if (function.hasFnAttribute(Attribute::Naked) && !function.isDeclaration()) {
    replaceBodyWithStop(function, abi::Stop::SystemCall);
  }
  function.setAttributes(neededOf(function.getAttributes(), function.getContext()));
  if (function.isDeclaration()) return function.addFnAttr(Attribute::NoBuiltin);
  function.addFnAttr("no-builtins");
  function.addFnAttr(Attribute::NullPointerIsValid);
  function.addFnAttr("disable-tail-calls", "true");
  if (function.callsFunctionThatReturnsTwice()) {  // after a longjmp, only memory holds the latest values
    function.removeFnAttr(Attribute::AlwaysInline);
    function.addFnAttr(Attribute::OptimizeNone);
    function.addFnAttr(Attribute::NoInline);
  }
}

std::optional<abi::Stop> whyForbidden(const llvm::Instruction& instruction, Assembly assembly) {
  if (const llvm::Value* address = llvm::getLoadStorePointerOperand(&instruction)) {
    return address->getType()->getPointerAddressSpace() == 0 ? std::nullopt
                                                             : std::optional(abi::Stop::ThreadPointer);
  }
  const auto* call = dyn_cast<llvm::CallBase>(&instruction);
  if (!call) return std::nullopt;
  if (call->getIntrinsicID() == llvm::Intrinsic::thread_pointer) return abi::Stop::ThreadPointer;
  return whyAssemblyIsForbidden(*call, assembly);
}

void stopAtForbiddenCode(llvm::BasicBlock& block, Assembly assembly) {
  for (llvm::Instruction& instruction : block) {
    if (const std::optional<abi::Stop> why = whyForbidden(instruction, assembly)) {
      ProbeBuilder(&instruction).stop(*why);
      llvm::changeToUnreachable(&instruction);
      return;
    }
  }
  if (!isa<llvm::UnreachableInst>(block.getTerminator())) return;
  const auto* last = dyn_cast_or_null<llvm::CallInst>(block.getTerminator()->getPrevNode());
  if (!last || !last->doesNotReturn()) ProbeBuilder(block.getTerminator()).stop(abi::Stop::Unreachable);
}

void lowerHint(llvm::IntrinsicInst& call) {
  switch (call.getIntrinsicID()) {
    case llvm::Intrinsic::expect:
    case llvm::Intrinsic::expect_with_probability:
    case llvm::Intrinsic::threadlocal_address:
    case llvm::Intrinsic::launder_invariant_group:
    case llvm::Intrinsic::strip_invariant_group:
    case llvm::Intrinsic::ptr_annotation:
      call.replaceAllUsesWith(call.getArgOperand(0));
      break;
    case llvm::Intrinsic::is_constant:
      call.replaceAllUsesWith(llvm::ConstantInt::getFalse(call.getType()));
      break;
    case llvm::Intrinsic::objectsize:
      call.replaceAllUsesWith(
          llvm::lowerObjectSizeCall(&call, call.getDataLayout(), nullptr, /*MustSucceed=*/true));
      break;
    case llvm::Intrinsic::trap:
    case llvm::Intrinsic::ubsantrap:
      ProbeBuilder(&call).stop(abi::Stop::Unreachable);
      break;
    case llvm::Intrinsic::lifetime_start:
    case llvm::Intrinsic::lifetime_end:
    case llvm::Intrinsic::invariant_start:
    case llvm::Intrinsic::assume:
    case llvm::Intrinsic::prefetch:
    case llvm::Intrinsic::var_annotation:
    case llvm::Intrinsic::instrprof_increment:
    case llvm::Intrinsic::instrprof_increment_step:
    case llvm::Intrinsic::experimental_noalias_scope_decl:
      break;
    default:
      return;
  }
  if (call.use_empty()) call.eraseFromParent();
}

}  // namespace

void normaliseSymbols(llvm::Module& module) {
  if (llvm::NamedMDNode* flags = module.getModuleFlagsMetadata()) flags->eraseFromParent();
  module.setPICLevel(llvm::PICLevel::BigPIC);
  for (llvm::GlobalValue& value : module.global_values()) {
    if (value.getName().starts_with("llvm.")) continue;
    auto* function = dyn_cast<llvm::Function>(&value);
    if (function) normaliseFunction(*function);
    if (auto* object = dyn_cast<llvm::GlobalObject>(&value)) object->setSection("");
    value.setThreadLocal(false);
    value.setVisibility(llvm::GlobalValue::DefaultVisibility);
    // A file calls its own copy of a weak function. Weak data stays weak, for the loader to share between
    // files.
    if (value.isWeakForLinker() && !value.isDeclaration()) {
      const bool isCode = value.getValueType()->isFunctionTy();
      value.setLinkage(isCode ? llvm::GlobalValue::ExternalLinkage : llvm::GlobalValue::WeakAnyLinkage);
    }
    // A recorded object may point to these, and is restored by their names.
    if (value.hasInternalLinkage() && value.hasName() &&
        (function ? function->hasAddressTaken() : value.getName().starts_with("_ZTV"))) {
      value.setLinkage(llvm::GlobalValue::ExternalLinkage);
    }
    value.setDSOLocal(!value.isDeclaration() && !value.isWeakForLinker());
  }
}

void normaliseBody(llvm::Function& function, Assembly assembly) {
  llvm::LLVMContext& context = function.getContext();
  const unsigned keptMetadata[] = {context.getMDKindID(kProbeMark), context.getMDKindID(kArrayMark),
                                   llvm::LLVMContext::MD_coro_outside_frame};
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    instruction.dropDbgRecords();
    instruction.dropUnknownNonDebugMetadata(keptMetadata);
    instruction.setMetadata(llvm::LLVMContext::MD_DIAssignID, nullptr);
    if (auto* intrinsic = dyn_cast<llvm::IntrinsicInst>(&instruction)) {
      lowerHint(*intrinsic);
    } else if (auto* call = dyn_cast<llvm::CallBase>(&instruction); call && !lowerKnownAssembly(*call)) {
      call->setAttributes(neededOf(call->getAttributes(), context));
    }
  }
  for (llvm::BasicBlock& block : function) {
    stopAtForbiddenCode(block, assembly);
    if (isa<llvm::BranchInst>(block.getTerminator())) llvm::ConstantFoldTerminator(&block);
  }
  llvm::removeUnreachableBlocks(function);
}

}  // namespace saber::ir
