#include "solver/code/objects.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>

#include "solver/code/markers.h"

namespace saber::solver {
namespace {

bool onlyAccesses(const llvm::Use& use) {
  const llvm::User* user = use.getUser();
  if (isa<llvm::StoreInst>(user)) return use.getOperandNo() == llvm::StoreInst::getPointerOperandIndex();
  const auto* instruction = dyn_cast<llvm::Instruction>(user);
  return isa<llvm::LoadInst, llvm::MemIntrinsic>(user) || markerOf(*user) != Marker::None ||
         (instruction && instruction->isLifetimeStartOrEnd());
}

}  // namespace

std::optional<std::uint64_t> sizeOfObject(const llvm::Value& pointer, const llvm::DataLayout& layout) {
  llvm::Type* type = nullptr;
  if (const auto* local = dyn_cast<llvm::AllocaInst>(&pointer)) {
    if (local->isStaticAlloca()) return local->getAllocationSize(layout)->getFixedValue();
  } else if (const auto* global = dyn_cast<llvm::GlobalVariable>(&pointer)) {
    if (!global->isDeclaration()) type = global->getValueType();
  } else if (const auto* argument = dyn_cast<llvm::Argument>(&pointer)) {
    type = argument->hasByValAttr() ? argument->getParamByValType() : argument->getParamStructRetType();
  }
  return type ? std::optional(layout.getTypeAllocSize(type).getFixedValue()) : std::nullopt;
}

llvm::SmallVector<const llvm::Value*, 2> basesOf(const llvm::Value& pointer) {
  llvm::SmallVector<const llvm::Value*, 2> bases;
  llvm::getUnderlyingObjects(&pointer, bases, /*LI=*/nullptr, /*MaxLookup=*/0);
  return bases;
}

const llvm::Value* baseOf(const llvm::Value& pointer) {
  const auto bases = basesOf(pointer);
  return bases.size() == 1 ? bases.front() : nullptr;
}

bool isWithinObject(const llvm::Value& address, std::uint64_t size, const llvm::DataLayout& layout) {
  llvm::APInt offset(64, 0);
  const llvm::Value* base = address.stripAndAccumulateConstantOffsets(layout, offset, true);
  const std::optional<std::uint64_t> room = sizeOfObject(*base, layout);
  return room && size <= *room && offset.ule(*room - size);
}

std::optional<std::vector<const llvm::Value*>> pointersIntoPrivate(const llvm::Value& object) {
  llvm::SetVector<const llvm::Value*> pointers;
  pointers.insert(&object);
  const auto pointsIntoIt = [&](const llvm::Value* pointer) { return baseOf(*pointer) == &object; };
  for (std::size_t next = 0; next < pointers.size(); ++next) {
    for (const llvm::Use& use : pointers[next]->uses()) {
      const llvm::User* user = use.getUser();
      if (isa<llvm::GEPOperator, llvm::PHINode, llvm::SelectInst>(user) && pointsIntoIt(user)) {
        pointers.insert(user);
      } else if (isa<llvm::ICmpInst>(user) ? !llvm::all_of(user->operand_values(), pointsIntoIt)
                                           : !onlyAccesses(use)) {
        return std::nullopt;
      }
    }
  }
  return std::vector(pointers.begin(), pointers.end());
}

bool isOnlyRead(const llvm::Value& object) {
  return llvm::all_of(object.users(), [](const llvm::User* user) {
    if (const auto* load = dyn_cast<llvm::LoadInst>(user)) return !load->isVolatile();
    return isa<llvm::GEPOperator>(user) && isOnlyRead(*user);
  });
}

}  // namespace saber::solver
