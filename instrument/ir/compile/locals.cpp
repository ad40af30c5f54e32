// Fills uninitialised locals with a known pattern, and moves those that could overflow to a stack where an
// overflow is detected.
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "instrument/ir/compile/probes.h"
#include "instrument/ir/compile/steps.h"
#include "instrument/ir/source/names.h"

namespace saber::ir {
namespace {

// A larger frame could step over the page that guards the stack.
constexpr std::uint64_t kLargestPlainLocal = 2048;

// The library's own classes, such as a string with its short buffer, keep their bounds by themselves.
bool holdsArray(const llvm::DIType* type) {
  const auto* composite = dyn_cast_or_null<llvm::DICompositeType>(bare(type).type);
  if (!composite) return false;
  if (composite->getTag() == llvm::dwarf::DW_TAG_array_type) return true;
  if (!isUsersFile(composite->getFile()) && !composite->getName().starts_with("array<")) return false;
  return llvm::any_of(composite->getElements(), [](const llvm::DINode* element) {
    const auto* member = dyn_cast<llvm::DIDerivedType>(element);
    return member && !member->isStaticMember() && member->getTag() != llvm::dwarf::DW_TAG_friend &&
           holdsArray(member->getBaseType());
  });
}

std::uint64_t sizeOf(const llvm::AllocaInst& local) {
  return local.getAllocationSize(local.getDataLayout()).value_or(llvm::TypeSize::getZero());
}

void fill(ProbeBuilder& builder, llvm::AllocaInst& local, llvm::Value* word) {
  llvm::Type* type = local.getAllocatedType();
  const std::uint64_t size = sizeOf(local);
  if (local.isArrayAllocation() || type->isAggregateType() || size > sizeof(std::uint64_t)) {
    builder.CreateMemSet(&local, builder.CreateTrunc(word, builder.getInt8Ty()), size, local.getAlign());
  } else {
    llvm::Value* bits =
        builder.CreateTrunc(word, builder.getIntNTy(local.getDataLayout().getTypeSizeInBits(type)));
    builder.CreateStore(builder.CreateBitOrPointerCast(bits, type), &local);
  }
}

// Makes an out-of-bounds access at a constant offset fault. SROA would otherwise silently delete it.
void faultOnConstantOverflows(llvm::Function& function) {
  const llvm::DataLayout& layout = function.getDataLayout();
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    const llvm::Value* address = llvm::getLoadStorePointerOperand(&instruction);
    if (!address || !isa<llvm::GetElementPtrInst>(address)) continue;
    llvm::APInt offset(64, 0);
    const auto* local =
        dyn_cast<llvm::AllocaInst>(address->stripAndAccumulateConstantOffsets(layout, offset, true));
    if (!local || !local->isStaticAlloca() || offset.ult(sizeOf(*local))) continue;
    ProbeBuilder builder(&instruction);
    builder.call(isa<llvm::LoadInst>(instruction) ? "__saber_read" : "__saber_write",
                 {builder.null(), builder.getInt64(1), builder.null()});
  }
}

enum class Exposure : std::uint8_t { None, Escapes, Indexed };

Exposure exposureOf(const llvm::Value& address, const llvm::DataLayout& layout) {
  Exposure exposure = Exposure::None;
  for (const llvm::User* user : address.users()) {
    Exposure found = Exposure::Escapes;
    if (const auto* part = dyn_cast<llvm::GetElementPtrInst>(user)) {
      found = part->hasAllConstantIndices() ? exposureOf(*part, layout) : Exposure::Indexed;
    } else if (const auto* memory = dyn_cast<llvm::MemIntrinsic>(user)) {
      const auto* size = dyn_cast<llvm::ConstantInt>(memory->getLength());
      found = size && isProvablySafe(&address, size->getZExtValue(), Access::Write, layout)
                  ? Exposure::None
                  : Exposure::Indexed;
    } else if (llvm::getLoadStorePointerOperand(user) == &address) {
      const llvm::Type* type = isa<llvm::LoadInst>(user) ? user->getType() : user->getOperand(0)->getType();
      const std::uint64_t size = layout.getTypeStoreSize(const_cast<llvm::Type*>(type));
      found = isProvablySafe(&address, size, Access::Write, layout) ? Exposure::None : Exposure::Indexed;
    }
    exposure = std::max(exposure, found);
  }
  return exposure;
}

bool needsChecking(const llvm::AllocaInst& local) {
  if (!local.isStaticAlloca() || sizeOf(local) > kLargestPlainLocal) return true;
  const bool isArray =
      local.hasMetadata(kArrayMark) || local.getAllocatedType()->isArrayTy() || local.isArrayAllocation();
  return exposureOf(local, local.getDataLayout()) >= (isArray ? Exposure::Escapes : Exposure::Indexed);
}

void moveToCheckedStack(llvm::AllocaInst& local) {
  for (llvm::User* user : llvm::make_early_inc_range(local.users())) {
    auto* filling = dyn_cast<llvm::MemSetInst>(user);
    if (filling && isProbe(*filling)) filling->eraseFromParent();  // the checked stack is already filled
  }
  ProbeBuilder builder(&local);
  llvm::Value* size =
      builder.CreateMul(builder.CreateZExtOrTrunc(local.getArraySize(), builder.getInt64Ty()),
                        builder.getInt64(local.getDataLayout().getTypeAllocSize(local.getAllocatedType())));
  local.replaceAllUsesWith(
      builder.call("__saber_local", {size, builder.getInt64(local.getAlign().value())}, builder.getPtrTy()));
  local.eraseFromParent();
}

llvm::Value* takeMark(llvm::Instruction* before) {
  ProbeBuilder builder(before);
  return builder.call("__saber_locals_mark", {}, builder.getPtrTy());
}

}  // namespace

void fillLocals(llvm::Function& function) {
  llvm::SmallPtrSet<const llvm::Value*, 8> parameters;
  llvm::Argument* returnedInPlace = nullptr;  // a plain struct that clang keeps in the caller's memory
  for (const Variable& variable : variablesOf(function)) {
    auto* argument = dyn_cast<llvm::Argument>(variable.storage);
    if (argument && argument->hasStructRetAttr()) returnedInPlace = argument;
    auto* local = dyn_cast<llvm::AllocaInst>(variable.storage);
    if (variable.source->isParameter()) parameters.insert(variable.storage);
    if (local && !variable.isIndirect && holdsArray(variable.source->getType())) {
      local->setMetadata(kArrayMark, llvm::MDNode::get(function.getContext(), {}));
    }
  }
  faultOnConstantOverflows(function);

  llvm::BasicBlock& entry = function.getEntryBlock();
  ProbeBuilder builder(&*entry.getFirstNonPHIOrDbgOrAlloca());
  llvm::Value* word = builder.CreateLoad(
      builder.getInt64Ty(), function.getParent()->getOrInsertGlobal("__saber_fill", builder.getInt64Ty()));
  for (auto at = entry.begin(); isa<llvm::AllocaInst>(at); ++at) {
    auto& local = cast<llvm::AllocaInst>(*at);
    if (sizeOf(local) > 0 && !parameters.contains(&local)) fill(builder, local, word);
  }
  if (returnedInPlace) {
    const std::uint64_t size =
        function.getDataLayout().getTypeAllocSize(returnedInPlace->getParamStructRetType());
    builder.CreateMemSet(returnedInPlace, builder.CreateTrunc(word, builder.getInt8Ty()), size, {});
  }
}

void moveArraysToCheckedStack(llvm::Function& function) {
  std::vector<llvm::AllocaInst*> locals;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (auto* local = dyn_cast<llvm::AllocaInst>(&instruction); local && needsChecking(*local))
      locals.push_back(local);
  }
  if (locals.empty()) return;
  llvm::Value* mark = takeMark(&function.getEntryBlock().front());
  for (llvm::AllocaInst* local : locals) moveToCheckedStack(*local);

  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    const auto* intrinsic = dyn_cast<llvm::IntrinsicInst>(&instruction);
    if (isa<llvm::ReturnInst, llvm::ResumeInst>(instruction)) {
      llvm::Instruction* tailCall = instruction.getParent()->getTerminatingMustTailCall();
      ProbeBuilder(tailCall ? tailCall : &instruction).call("__saber_locals_release", {mark});
    } else if (intrinsic && intrinsic->getIntrinsicID() == llvm::Intrinsic::stacksave) {
      instruction.replaceAllUsesWith(takeMark(&instruction));
      instruction.eraseFromParent();
    } else if (intrinsic && intrinsic->getIntrinsicID() == llvm::Intrinsic::stackrestore) {
      ProbeBuilder(&instruction).call("__saber_locals_release", {intrinsic->getArgOperand(0)});
      instruction.eraseFromParent();
    }
  }
}

}  // namespace saber::ir
