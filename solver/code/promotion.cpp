#include "solver/code/promotion.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "solver/code/checks.h"
#include "solver/code/markers.h"
#include "solver/code/objects.h"

namespace saber::solver {
namespace {

// A local's first value is one integer of its size, which SROA splits.
constexpr std::uint64_t kLargestPromoted = 256;
// Promoting a pointer can make the local that it pointed to promotable. This many levels are followed.
constexpr int kMostRounds = 6;

bool isSimpleAccess(const llvm::Use& use, const llvm::DataLayout& layout) {
  auto* user = cast<llvm::Instruction>(use.getUser());
  if (user->isLifetimeStartOrEnd()) return true;
  if (const auto* fill = dyn_cast<llvm::MemIntrinsic>(user)) {
    const auto* size = dyn_cast<llvm::ConstantInt>(fill->getLength());
    return size && !fill->isVolatile() && isWithinObject(*use, size->getZExtValue(), layout);
  }
  const bool isAddress = isa<llvm::LoadInst>(user) || (isa<llvm::StoreInst>(user) && use.getOperandNo() == 1);
  return isAddress && !user->isAtomic() &&
         isWithinObject(*use, layout.getTypeStoreSize(llvm::getLoadStoreType(user)), layout);
}

// Returns false unless every access is at a constant offset within the local.
bool collectAccesses(llvm::Instruction& pointer, std::vector<llvm::Instruction*>& accesses) {
  return llvm::all_of(pointer.uses(), [&](const llvm::Use& use) {
    auto* user = cast<llvm::Instruction>(use.getUser());
    if (isa<llvm::GetElementPtrInst>(user)) return collectAccesses(*user, accesses);
    accesses.push_back(user);
    return isSimpleAccess(use, pointer.getDataLayout());
  });
}

void fillAfter(llvm::Instruction& place, llvm::AllocaInst& local, std::uint64_t size) {
  llvm::Type* type = local.getAllocatedType();
  if (type->isAggregateType() || local.isArrayAllocation())
    type = llvm::Type::getIntNTy(local.getContext(), size * 8);
  llvm::Instruction& next = *place.getNextNode();
  new llvm::StoreInst(insertUninitialised(type, next), &local, false, local.getAlign(), next.getIterator());
}

// Returns false if the local has to stay in memory.
bool prepareForPromotion(llvm::AllocaInst& local) {
  const std::uint64_t size = sizeOfObject(local, local.getDataLayout()).value_or(0);
  std::vector<llvm::Instruction*> accesses;
  if (size == 0 || size > kLargestPromoted || !collectAccesses(local, accesses)) return false;
  fillAfter(local, local, size);
  for (llvm::Instruction* access : accesses) {
    // The local of an inlined callee holds nothing before or after that call.
    if (access->isLifetimeStartOrEnd()) fillAfter(*access, local, size);
    // Nothing else can see the local, so `volatile` makes no difference.
    if (auto* load = dyn_cast<llvm::LoadInst>(access)) load->setVolatile(false);
    if (auto* store = dyn_cast<llvm::StoreInst>(access)) store->setVolatile(false);
  }
  return true;
}

}  // namespace

void promoteLocals(llvm::Function& function, ir::Backend& backend) {
  for (int round = 0;; ++round) {
    removeKeepMarkers(function);
    removeNeedlessChecks(function);
    std::vector<llvm::AllocaInst*> locals;
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      if (auto* local = dyn_cast<llvm::AllocaInst>(&instruction)) locals.push_back(local);
    }
    bool isAnyPrepared = false;
    for (llvm::AllocaInst* local : locals) {
      if (round < kMostRounds && prepareForPromotion(*local)) {
        isAnyPrepared = true;
      } else {
        insertMarker(Marker::Keep, {local}, *local->getNextNode());
      }
    }
    if (!isAnyPrepared) return;
    backend.promoteLocals(function);
  }
}

void removeKeepMarkers(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    if (markerOf(instruction) == Marker::Keep) instruction.eraseFromParent();
  }
}

}  // namespace saber::solver
