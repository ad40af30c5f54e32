// Finds out what the code does with a value that it loads or gets from a call.
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>

#include "instrument/ir/compile/probes.h"
#include "instrument/ir/compile/steps.h"

namespace saber::ir {
namespace {

// How many casts, merges and shifts a value is followed through.
constexpr int kMostSteps = 3;

ValueUse useOfPointer(const llvm::Value& pointer, int steps) {
  ValueUse use = ValueUse::PassedPointer;
  for (const llvm::User* user : pointer.users()) {
    ValueUse found = ValueUse::PassedPointer;
    if (const auto* comparison = dyn_cast<llvm::ICmpInst>(user)) {
      const bool isWithNull =
          llvm::any_of(comparison->operand_values(), llvm::IsaPred<llvm::ConstantPointerNull>);
      found = isWithNull ? ValueUse::TestedPointer : ValueUse::FollowedPointer;
    } else if (isa<llvm::PHINode, llvm::SelectInst>(user)) {
      if (steps < kMostSteps) found = useOfPointer(*user, steps + 1);
    } else if (const auto* call = dyn_cast<llvm::CallBase>(user)) {
      if (call->getCalledOperand() == &pointer) found = ValueUse::FollowedPointer;
    } else if (isa<llvm::GetElementPtrInst, llvm::PtrToIntInst>(user) ||
               llvm::getLoadStorePointerOperand(user) == &pointer) {
      found = ValueUse::FollowedPointer;
    }
    if (found == ValueUse::TestedPointer) return found;
    if (found == ValueUse::FollowedPointer) use = found;
  }
  return use;
}

// `shift` is how far the original value has been shifted to the right.
UseOfValue useOfInteger(const llvm::Value& integer, int steps, unsigned shift) {
  UseOfValue use;
  for (const llvm::User* user : integer.users()) {
    const auto* instruction = dyn_cast<llvm::Instruction>(user);
    if (!instruction || isProbe(*instruction) || isa<llvm::StoreInst>(user)) continue;
    if (isa<llvm::IntToPtrInst>(user)) return {useOfPointer(*user, steps + 1)};
    const auto* constant =
        user->getNumOperands() == 2 ? dyn_cast<llvm::ConstantInt>(user->getOperand(1)) : nullptr;
    if (const auto* choice = dyn_cast<llvm::SwitchInst>(user); choice && choice->getNumCases() > 0)
      constant = choice->case_begin()->getCaseValue();
    if (constant && constant->getBitWidth() > 64) constant = nullptr;

    UseOfValue found{ValueUse::Number};
    if (constant && isa<llvm::ICmpInst, llvm::SwitchInst>(user) && shift == 0) {
      found = {ValueUse::ComparedNumber, static_cast<std::int32_t>(constant->getSExtValue())};
    } else if (constant && instruction->getOpcode() == llvm::Instruction::And && !constant->isZero()) {
      found = {ValueUse::MaskedNumber,
               static_cast<std::int32_t>((shift + constant->getValue().countr_zero()) % 64)};
    } else if (constant && instruction->isShift() && instruction->getOpcode() != llvm::Instruction::Shl) {
      if (steps < kMostSteps) found = useOfInteger(*user, steps + 1, shift + constant->getZExtValue());
    } else if (isa<llvm::ZExtInst, llvm::SExtInst, llvm::TruncInst, llvm::PHINode>(user)) {
      if (steps < kMostSteps) found = useOfInteger(*user, steps + 1, shift);
    } else if (isa<llvm::CallBase, llvm::ReturnInst, llvm::InsertValueInst>(user)) {
      found = {};  // small structs are passed as integers
    }
    if (found.use > ValueUse::Number) return found;
    use.use = std::max(use.use, found.use);
  }
  return use;
}

}  // namespace

UseOfValue useOf(const llvm::Value& value) {
  const llvm::Type* type = value.getType();
  if (type->isPointerTy()) return {useOfPointer(value, 0)};
  if (type->isFloatTy() || type->isDoubleTy()) return {ValueUse::Real};
  return type->isIntegerTy() ? useOfInteger(value, 0, 0) : UseOfValue{};
}

}  // namespace saber::ir
