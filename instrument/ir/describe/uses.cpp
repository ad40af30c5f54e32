// Analyses how addresses are used: whether a global is written, a parameter is read, or a field is accessed.
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>

#include "instrument/ir/describe/body.h"
#include "instrument/ir/source/call_abi.h"
#include "instrument/ir/source/names.h"

namespace saber::ir {
namespace {

using Addresses = llvm::SetVector<const llvm::Value*>;

// Whether a use of an address only reads. Copies of the address that it makes are added to `addresses`.
bool onlyReads(const llvm::Use& use, Addresses& addresses) {
  const llvm::User* user = use.getUser();
  if (isa<llvm::LoadInst, llvm::ICmpInst>(user)) return true;
  if (isa<llvm::GEPOperator, llvm::PHINode, llvm::SelectInst>(user)) {
    addresses.insert(user);
    return true;
  }
  if (const auto* store = dyn_cast<llvm::StoreInst>(user)) {
    if (use.getOperandNo() == llvm::StoreInst::getPointerOperandIndex())
      return isStaticInitialiser(*store->getFunction());
    const llvm::Value* slot = store->getPointerOperand();
    return isa<llvm::AllocaInst>(slot) && llvm::all_of(slot->users(), [&](const llvm::User* access) {
             if (isa<llvm::LoadInst>(access)) addresses.insert(access);
             return llvm::getLoadStorePointerOperand(access) == slot || isa<llvm::LifetimeIntrinsic>(access);
           });
  }
  const auto* call = dyn_cast<llvm::CallBase>(user);
  if (!call || !call->isArgOperand(&use)) return false;
  const unsigned place = call->getArgOperandNo(&use);
  if (const llvm::Function* callee = calleeOf(*call);
      callee && !callee->isDeclaration() && place < callee->arg_size()) {
    addresses.insert(callee->getArg(place));
    return true;
  }
  if (call->getType()->isPointerTy()) addresses.insert(call);
  return call->onlyReadsMemory() || call->onlyReadsMemory(place);
}

}  // namespace

bool isStaticInitialiser(const llvm::Function& function) {
  return function.getName().starts_with("__cxx_global_var_init");
}

bool mayBeWritten(const llvm::GlobalVariable& global) {
  Addresses addresses;
  addresses.insert(&global);
  for (std::size_t i = 0; i < addresses.size(); ++i) {
    for (const llvm::Use& use : addresses[i]->uses()) {
      if (!onlyReads(use, addresses)) return true;
    }
  }
  return false;
}

bool isRead(const llvm::Value* storage) {
  return llvm::any_of(storage->users(), [&](const llvm::User* user) {
    if (isa<llvm::LoadInst>(user)) return !user->use_empty();
    if (isa<llvm::GetElementPtrInst>(user)) return isRead(user);
    // The prologue's stores and copies have no debug location, and do not count.
    return !isa<llvm::StoreInst, llvm::MemCpyInst>(user) || cast<llvm::Instruction>(user)->getDebugLoc();
  });
}

std::vector<std::string> fieldsUsedBy(llvm::Function& method) {
  const llvm::DICompositeType* owner = classOf(*method.getSubprogram());
  const llvm::Value* slot = objectSlotOf(method);
  if (!owner || !slot) return {};
  llvm::DenseSet<std::uint64_t> offsets;
  for (const llvm::Instruction& instruction : llvm::instructions(method)) {
    const auto* object = dyn_cast<llvm::LoadInst>(&instruction);
    if (!object || object->getPointerOperand() != slot) continue;
    for (const llvm::User* user : object->users()) {
      llvm::APInt offset(64, 0);
      const auto* field = dyn_cast<llvm::GEPOperator>(user);
      if (field && field->accumulateConstantOffset(method.getDataLayout(), offset))
        offsets.insert(offset.getZExtValue());
      if (llvm::getLoadStorePointerOperand(user) == object) offsets.insert(0);  // a first bit field
    }
  }
  std::vector<std::string> names;
  for (const llvm::DINode* element : owner->getElements()) {
    const auto* member = dyn_cast<llvm::DIDerivedType>(element);
    if (!member || member->getTag() != llvm::dwarf::DW_TAG_member || member->isStaticMember() ||
        member->isArtificial())
      continue;
    const std::uint64_t bits = member->isBitField()
                                   ? cast<llvm::ConstantInt>(member->getStorageOffsetInBits())->getZExtValue()
                                   : member->getOffsetInBits();
    if (offsets.contains(bits / 8)) names.push_back(member->getName().str());
  }
  return names;
}

}  // namespace saber::ir
