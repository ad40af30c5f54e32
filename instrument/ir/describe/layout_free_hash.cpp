// Hashes a function's own code so that adding a field to a struct, or a line above the function, changes
// nothing. `saber diff` uses it to tell such functions from those whose meaning may have changed.
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include "instrument/ir/describe/body.h"
#include "instrument/ir/source/inventory.h"

namespace saber::ir {
namespace {

// Whether the constant is an index or a size that follows from a struct's layout, or its own line number.
bool followsFromLayout(const llvm::Use& use, std::uint64_t number, const StructSizes& sizes) {
  const auto& user = cast<llvm::Instruction>(*use.getUser());
  if (const auto* address = dyn_cast<llvm::GetElementPtrInst>(&user))
    return address->getSourceElementType()->isStructTy() && use.getOperandNo() > 1;
  if (isa<llvm::CallBase>(user) && user.getDebugLoc() && user.getDebugLoc().getLine() == number) return true;
  const bool takesSizes = isa<llvm::CallBase>(user) || user.getOpcode() == llvm::Instruction::Mul;
  return takesSizes && use->getType()->isIntegerTy(64) && sizes.contains(number);
}

Hash hashOfGlobal(const llvm::GlobalValue& value) {
  if (value.getName().starts_with("llvm.")) return hashText(value.getName());
  const auto* variable = dyn_cast<llvm::GlobalVariable>(&value);
  if (!variable || !variable->hasPrivateLinkage()) return hashText(value.getName().split('.').first);
  const auto* text = dyn_cast<llvm::ConstantDataSequential>(variable->getInitializer());
  return text ? hashText(text->getRawDataValues()) : 0;
}

Hash hashOfOperand(const llvm::Use& use, const StructSizes& sizes) {
  if (const auto* integer = dyn_cast<llvm::ConstantInt>(use)) {
    const std::uint64_t number = integer->getLimitedValue();
    return followsFromLayout(use, number, sizes) ? 0 : mix(1, number);
  }
  if (const auto* real = dyn_cast<llvm::ConstantFP>(use))
    return mix(2, real->getValue().bitcastToAPInt().getLimitedValue());
  const auto* global = dyn_cast<llvm::GlobalValue>(use->stripInBoundsConstantOffsets());
  return global ? hashOfGlobal(*global) : use->getValueID();
}

}  // namespace

StructSizes structSizesOf(const llvm::Module& module) {
  StructSizes sizes;
  for (llvm::StructType* type : module.getIdentifiedStructTypes()) {
    if (type->isSized()) sizes.insert(module.getDataLayout().getTypeAllocSize(type));
  }
  return sizes;
}

Hash layoutFreeHashOf(const llvm::Function& function, const StructSizes& sizes) {
  Hash hash = 0;
  for (const llvm::Instruction& instruction : llvm::instructions(function)) {
    if (instruction.isLifetimeStartOrEnd() || isAssertionFailure(instruction)) continue;
    hash = mix(mix(hash, instruction.getOpcode()), instruction.getType()->getScalarSizeInBits());
    if (const auto* comparison = dyn_cast<llvm::CmpInst>(&instruction))
      hash = mix(hash, comparison->getPredicate());
    for (const llvm::Use& use : instruction.operands()) hash = mix(hash, hashOfOperand(use, sizes));
  }
  return hash;
}

}  // namespace saber::ir
