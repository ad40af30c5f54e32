// Stops a call at arithmetic whose result the language leaves undefined.
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "instrument/ir/compile/probes.h"
#include "instrument/ir/compile/steps.h"

namespace saber::ir {
namespace {

llvm::Value* isSmallest(ProbeBuilder& builder, llvm::Value* value) {
  return builder.CreateICmpEQ(
      value, builder.getInt(llvm::APInt::getSignedMinValue(value->getType()->getIntegerBitWidth())));
}

void checkDivision(llvm::Instruction& division) {
  ProbeBuilder builder(&division);
  llvm::Value* divisor = division.getOperand(1);
  builder.stopIf(builder.CreateIsNull(divisor), abi::Stop::DivisionByZero);
  if (division.getOpcode() == llvm::Instruction::UDiv || division.getOpcode() == llvm::Instruction::URem)
    return;
  llvm::Value* negates = builder.CreateICmpEQ(divisor, llvm::Constant::getAllOnesValue(divisor->getType()));
  if (negates == builder.getFalse()) return;
  builder.stopIf(builder.CreateAnd(negates, isSmallest(builder, division.getOperand(0))),
                 abi::Stop::SignedOverflow);
}

void checkShift(llvm::Instruction& shift) {
  ProbeBuilder builder(&shift);
  llvm::Value* amount = shift.getOperand(1);
  llvm::Value* width = llvm::ConstantInt::get(amount->getType(), amount->getType()->getIntegerBitWidth());
  builder.stopIf(builder.CreateICmpUGE(amount, width), abi::Stop::SignedOverflow);
}

void checkSigned(llvm::Instruction& operation, llvm::Intrinsic::ID withOverflow) {
  if (!operation.hasNoSignedWrap()) return;
  ProbeBuilder builder(&operation);
  llvm::Value* both = builder.CreateIntrinsic(withOverflow, {operation.getType()},
                                              {operation.getOperand(0), operation.getOperand(1)});
  operation.replaceAllUsesWith(builder.CreateExtractValue(both, 0));
  builder.stopIf(builder.CreateExtractValue(both, 1), abi::Stop::SignedOverflow);
  operation.eraseFromParent();
}

void checkTruncation(llvm::Instruction& conversion, bool isSigned) {
  llvm::Value* real = conversion.getOperand(0);
  const unsigned bits = conversion.getType()->getIntegerBitWidth();
  // Returns the nearest floating-point number outside the integer's range, on one side of it.
  const auto bound = [&](const llvm::APInt& outside, llvm::RoundingMode outwards) {
    llvm::APFloat value(real->getType()->getFltSemantics());
    value.convertFromAPInt(outside, /*IsSigned=*/true, outwards);
    return llvm::ConstantFP::get(real->getType(), value);
  };
  const llvm::APInt end = llvm::APInt::getOneBitSet(bits + 2, isSigned ? bits - 1 : bits);
  const llvm::APInt start = isSigned ? -end : llvm::APInt::getZero(bits + 2);
  ProbeBuilder builder(&conversion);
  llvm::Value* below = builder.CreateFCmpULE(real, bound(start - 1, llvm::RoundingMode::TowardNegative));
  llvm::Value* above = builder.CreateFCmpUGE(real, bound(end, llvm::RoundingMode::TowardPositive));
  builder.stopIf(builder.CreateOr(below, above), abi::Stop::SignedOverflow);
}

void checkIntrinsic(llvm::IntrinsicInst& call) {
  const llvm::Intrinsic::ID id = call.getIntrinsicID();
  // These are the casts under -frounding-math.
  const bool isSigned = id == llvm::Intrinsic::experimental_constrained_fptosi;
  if (isSigned || id == llvm::Intrinsic::experimental_constrained_fptoui)
    return checkTruncation(call, isSigned);
  // The second argument of these says that one value of the first is undefined.
  if (id != llvm::Intrinsic::abs && id != llvm::Intrinsic::ctlz && id != llvm::Intrinsic::cttz) return;
  ProbeBuilder builder(&call);
  llvm::Value* value = call.getArgOperand(0);
  if (call.getArgOperand(1) == builder.getTrue()) {
    builder.stopIf(id == llvm::Intrinsic::abs ? isSmallest(builder, value) : builder.CreateIsNull(value),
                   abi::Stop::SignedOverflow);
  }
  call.setArgOperand(1, builder.getFalse());
}

// The length of the array that `address` starts, if other members of a struct follow that array. Otherwise 0.
// The last member may be meant to run on, and so may an array of one item.
std::uint64_t lengthOfInnerArray(const llvm::Value* address, const llvm::Type* array) {
  const auto* member = dyn_cast<llvm::GEPOperator>(address);
  const auto* record = member ? dyn_cast<llvm::StructType>(member->getSourceElementType()) : nullptr;
  if (!record || member->getNumIndices() != 2 || member->getResultElementType() != array) return 0;
  const bool isLast =
      cast<llvm::ConstantInt>(member->getOperand(2))->getZExtValue() + 1 == record->getNumElements();
  return isLast || array->getArrayNumElements() < 2 ? 0 : array->getArrayNumElements();
}

// Such an access lands in the next member, where no check of memory would notice it.
void checkMemberIndex(llvm::Instruction& access) {
  auto* item = dyn_cast<llvm::GetElementPtrInst>(llvm::getLoadStorePointerOperand(&access));
  if (!item || !item->getSourceElementType()->isArrayTy() || item->getNumIndices() != 2) return;
  const std::uint64_t length = lengthOfInnerArray(item->getPointerOperand(), item->getSourceElementType());
  llvm::Value* index = item->getOperand(2);
  if (length == 0 || isa<llvm::Constant>(index)) return;
  ProbeBuilder builder(&access);
  builder.stopIf(builder.CreateICmpUGE(index, llvm::ConstantInt::get(index->getType(), length)),
                 abi::Stop::IndexPastMember);
}

void check(llvm::Instruction& instruction) {
  if (instruction.isIntDivRem()) return checkDivision(instruction);
  if (instruction.isShift()) return checkShift(instruction);
  if (auto* call = dyn_cast<llvm::IntrinsicInst>(&instruction)) return checkIntrinsic(*call);
  switch (instruction.getOpcode()) {
    case llvm::Instruction::Add:
      return checkSigned(instruction, llvm::Intrinsic::sadd_with_overflow);
    case llvm::Instruction::Sub:
      return checkSigned(instruction, llvm::Intrinsic::ssub_with_overflow);
    case llvm::Instruction::Mul:
      return checkSigned(instruction, llvm::Intrinsic::smul_with_overflow);
    case llvm::Instruction::FPToSI:
    case llvm::Instruction::FPToUI:
      return checkTruncation(instruction, isa<llvm::FPToSIInst>(instruction));
    default:
      return;
  }
}

}  // namespace

void checkArithmetic(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    if (isa<llvm::LoadInst, llvm::StoreInst>(instruction) && !isProbe(instruction))
      checkMemberIndex(instruction);
    if (instruction.getType()->isIntegerTy() && !isProbe(instruction)) check(instruction);
  }
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    instruction.dropPoisonGeneratingFlags();
    if (isa<llvm::FPMathOperator>(instruction)) instruction.copyFastMathFlags(llvm::FastMathFlags());
  }
}

}  // namespace saber::ir
