// Tells the recorder the sizes of locals. A pointer does not show how large its array is: for the heap the
// recorder asks its allocator, and for the stack it needs these probes.
#include <llvm/IR/IntrinsicInst.h>

#include "instrument/ir/source/inventory.h"
#include "instrument/plugin/probes/probes.h"
#include "runtime/recorder/hooks.h"

namespace saber::instrument {
namespace {

bool isSeenByOthers(const llvm::Value& address) {
  return llvm::any_of(address.users(), [&](const llvm::User* user) {
    if (const auto* store = dyn_cast<llvm::StoreInst>(user)) return store->getValueOperand() == &address;
    if (isa<llvm::GetElementPtrInst>(user)) return isSeenByOthers(*user);
    return !isa<llvm::LoadInst, llvm::IntrinsicInst>(user);
  });
}

llvm::SmallVector<llvm::Instruction*> lifetimeMarksOf(llvm::AllocaInst& local) {
  llvm::SmallVector<llvm::Instruction*> marks;
  for (llvm::User* user : local.users()) {
    if (isa<llvm::LifetimeIntrinsic>(user)) marks.push_back(cast<llvm::Instruction>(user));
  }
  return marks;
}

llvm::SmallVector<llvm::AllocaInst*> localsToNote(llvm::Function& function) {
  llvm::SmallPtrSet<const llvm::Value*, 16> named;
  llvm::SmallPtrSet<const llvm::Value*, 16> parameters;
  for (const ir::Variable& variable : ir::variablesOf(function)) {
    (variable.source->isParameter() ? parameters : named).insert(variable.storage);
  }
  llvm::SmallVector<llvm::AllocaInst*> locals;
  for (llvm::Instruction& instruction :
       llvm::make_range(function.getEntryBlock().begin(), endOfPrologue(function)->getIterator())) {
    auto* local = dyn_cast<llvm::AllocaInst>(&instruction);
    if (!local || !local->isStaticAlloca() || local->isArrayAllocation() || parameters.contains(local))
      continue;
    // Clang emits lifetime markers only when it optimises. Then only arrays are noted, since a noted local
    // can no longer be kept in registers.
    const bool isWorthIt =
        local->getAllocatedType()->isArrayTy() || (named.contains(local) && lifetimeMarksOf(*local).empty());
    if (isWorthIt && isSeenByOthers(*local)) locals.push_back(local);
  }
  return locals;
}

// Gives the local memory of its own, with a spare byte after it. Returns its size without that byte.
std::uint32_t setApart(llvm::AllocaInst& local) {
  // Locals with separate lifetimes could share their memory.
  for (llvm::Instruction* mark : lifetimeMarksOf(local)) mark->eraseFromParent();
  // With a byte to spare, the end of one local is not the start of anything else.
  llvm::Type* type = local.getAllocatedType();
  local.setAllocatedType(llvm::StructType::get(type, llvm::Type::getInt8Ty(local.getContext())));
  return local.getDataLayout().getTypeAllocSize(type).getFixedValue();
}

}  // namespace

void probeLocals(ProbeBuilder& builder, llvm::Function& function) {
  // A sanitizer must see the frame as it is.
  if (function.hasFnAttribute(llvm::Attribute::SanitizeAddress) ||
      function.hasFnAttribute(llvm::Attribute::SanitizeMemory)) {
    return;
  }
  const auto locals = localsToNote(function);
  if (locals.empty()) return;
  llvm::SmallVector<std::uint32_t> sizes;
  for (llvm::AllocaInst* local : locals) sizes.push_back(setApart(*local));
  llvm::Constant* table = llvm::ConstantDataArray::get(function.getContext(), sizes);
  auto* sizeTable = new llvm::GlobalVariable(*function.getParent(), table->getType(), /*isConstant=*/true,
                                             llvm::GlobalValue::PrivateLinkage, table, "saber.sizes");

  builder.moveBefore(endOfPrologue(function));
  llvm::Value* addresses = builder.makeSlot(locals.size() * sizeof(void*));
  llvm::Value* mark = builder.makeSlot(sizeof(std::uint64_t));
  builder.CreateStore(builder.getInt64(0), mark);
  builder.onlyIfRecording();
  for (std::size_t i = 0; i < locals.size(); ++i) {
    builder.CreateStore(locals[i], builder.offsetFrom(addresses, i * sizeof(void*)));
  }
  llvm::Value* returnSlot =
      builder.CreateIntrinsic(llvm::Intrinsic::addressofreturnaddress, {builder.getPtrTy()}, {});
  builder.CreateStore(builder.callHook(offsetof(recorder::Hooks, noteLocals), builder.getInt64Ty(),
                                       {addresses, sizeTable, builder.getInt64(locals.size()), returnSlot}),
                      mark);

  for (llvm::ReturnInst* exit : returnsOf(function)) {
    builder.moveBefore(exit);
    llvm::Value* taken = builder.CreateLoad(builder.getInt64Ty(), mark);
    builder.onlyIf(builder.CreateIsNotNull(taken));
    builder.callHook(offsetof(recorder::Hooks, forgetLocals), builder.getVoidTy(), {taken});
  }
}

}  // namespace saber::instrument
