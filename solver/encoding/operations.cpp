#include "solver/encoding/operations.h"

#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>

#include "solver/refusal.h"
#include "solver/terms/reals.h"

namespace saber::solver {
namespace {

using llvm::Instruction;

constexpr std::uint64_t kWidestValue = 4096;

constexpr std::pair<unsigned, Op> kBinaryOperations[] = {
    {Instruction::Add, Op::Add},
    {Instruction::Sub, Op::Subtract},
    {Instruction::Mul, Op::Multiply},
    {Instruction::UDiv, Op::DivideUnsigned},
    {Instruction::SDiv, Op::DivideSigned},
    {Instruction::URem, Op::RemainderUnsigned},
    {Instruction::SRem, Op::RemainderSigned},
    {Instruction::Shl, Op::ShiftLeft},
    {Instruction::LShr, Op::ShiftRightUnsigned},
    {Instruction::AShr, Op::ShiftRightSigned},
    {Instruction::And, Op::And},
    {Instruction::Or, Op::Or},
    {Instruction::Xor, Op::Xor},
    {Instruction::FAdd, Op::RealAdd},
    {Instruction::FSub, Op::RealSubtract},
    {Instruction::FMul, Op::RealMultiply},
    {Instruction::FDiv, Op::RealDivide},
};

constexpr std::pair<unsigned, Op> kRealConversions[] = {
    {Instruction::FPExt, Op::RealResize},    {Instruction::FPTrunc, Op::RealResize},
    {Instruction::SIToFP, Op::RealOfSigned}, {Instruction::UIToFP, Op::RealOfUnsigned},
    {Instruction::FPToSI, Op::SignedOfReal}, {Instruction::FPToUI, Op::UnsignedOfReal},
};

bool isKnownScalar(const llvm::Type* type) {
  return type->isIntOrPtrTy() || type->isFloatTy() || type->isDoubleTy();
}

Term compareIntegers(llvm::CmpInst::Predicate predicate, Term left, Term right) {
  if (predicate == llvm::CmpInst::ICMP_EQ) return equal(left, right);
  if (predicate == llvm::CmpInst::ICMP_NE || llvm::CmpInst::isNonStrictPredicate(predicate))
    return ~compareIntegers(llvm::CmpInst::getInversePredicate(predicate), left, right);
  if (llvm::ICmpInst::isGT(predicate)) std::swap(left, right);
  return llvm::CmpInst::isSigned(predicate) ? lessSigned(left, right) : lessUnsigned(left, right);
}

// A predicate's bits say whether it holds if the operands are equal, greater, less or unordered.
Term compareReals(llvm::CmpInst::Predicate predicate, Term left, Term right) {
  if (predicate & llvm::CmpInst::FCMP_UNO)
    return ~compareReals(llvm::CmpInst::getInversePredicate(predicate), left, right);
  if (predicate == llvm::CmpInst::FCMP_ORD) return ~(isNan(left) | isNan(right));
  Term holds = left->terms->truth(false);
  if (predicate & llvm::CmpInst::FCMP_OEQ) holds = holds | realEqual(left, right);
  if (predicate & llvm::CmpInst::FCMP_OGT) holds = holds | realLess(right, left);
  if (predicate & llvm::CmpInst::FCMP_OLT) holds = holds | realLess(left, right);
  return holds;
}

Term encodeAddress(const llvm::GEPOperator& address, llvm::ArrayRef<Term> operands,
                   const llvm::DataLayout& layout) {
  Term offset = constantLike(operands[0], 0);
  const Term* index = &operands[1];
  for (auto step = llvm::gep_type_begin(address); step != llvm::gep_type_end(address); ++step, ++index) {
    if (llvm::StructType* record = step.getStructTypeOrNull()) {
      offset = offset + layout.getStructLayout(record)->getElementOffset((*index)->value.getZExtValue());
    } else {
      offset = offset + resize(*index, 64, Signedness::Signed) *
                            constantLike(offset, step.getSequentialElementStride(layout));
    }
  }
  return operands[0] + offset;
}

unsigned firstBitOfMember(llvm::Type* aggregate, llvm::ArrayRef<unsigned> indices,
                          const llvm::DataLayout& layout) {
  unsigned bit = 0;
  for (const unsigned index : indices) {
    bit += firstBitOf(aggregate, index, layout);
    aggregate = llvm::GetElementPtrInst::getTypeAtIndex(aggregate, index);
  }
  return bit;
}

unsigned firstBitOfLane(llvm::Type* vector, Term index, const llvm::DataLayout& layout) {
  require(index->isConstant() && index->value.ult(kWidestValue));
  return firstBitOf(vector, index->value.getZExtValue(), layout);
}

Term encodeShuffle(const llvm::ShuffleVectorInst& shuffle, Term lanes, const llvm::DataLayout& layout) {
  const unsigned width = bitsOf(shuffle.getType()->getElementType(), layout);
  Term result;
  for (const int index : shuffle.getShuffleMask()) {
    const Term lane = extract(lanes, std::max(index, 0) * width, width);
    result = result.exists() ? concatenate(lane, result) : lane;
  }
  return result;
}

// Returns no term unless the operation only moves bits, which it can then do for any type.
Term encodeMove(const llvm::User& operation, llvm::ArrayRef<Term> operands, const llvm::DataLayout& layout) {
  const unsigned width = bitsOf(operation.getType(), layout);
  llvm::Type* source = operation.getOperand(0)->getType();
  switch (llvm::Operator::getOpcode(&operation)) {
    case Instruction::BitCast:
    case Instruction::Freeze:
      return operands[0];
    case Instruction::Select:
      require(!source->isVectorTy());
      return select(operands[0], operands[1], operands[2]);
    case Instruction::ExtractValue:
      return extract(operands[0],
                     firstBitOfMember(source, cast<llvm::ExtractValueInst>(operation).getIndices(), layout),
                     width);
    case Instruction::InsertValue:
      return insert(operands[0],
                    firstBitOfMember(source, cast<llvm::InsertValueInst>(operation).getIndices(), layout),
                    operands[1]);
    case Instruction::ExtractElement:
      return extract(operands[0], firstBitOfLane(source, operands[1], layout), width);
    case Instruction::InsertElement:
      return insert(operands[0], firstBitOfLane(source, operands[2], layout), operands[1]);
    case Instruction::ShuffleVector:
      require(isa<llvm::ShuffleVectorInst>(operation));
      return encodeShuffle(cast<llvm::ShuffleVectorInst>(operation), concatenate(operands[1], operands[0]),
                           layout);
    default:
      return {};
  }
}

}  // namespace

unsigned bitsOf(llvm::Type* type, const llvm::DataLayout& layout) {
  require(type->isSized() && !type->isScalableTy() &&
          (!type->isPointerTy() || type->getPointerAddressSpace() == 0));
  const std::uint64_t width = layout.getTypeSizeInBits(type);
  require(width > 0 && width <= kWidestValue);
  return width;
}

unsigned firstBitOf(llvm::Type* aggregate, unsigned index, const llvm::DataLayout& layout) {
  if (auto* record = dyn_cast<llvm::StructType>(aggregate))
    return layout.getStructLayout(record)->getElementOffsetInBits(index);
  if (aggregate->isVectorTy()) return index * bitsOf(aggregate->getScalarType(), layout);
  return index * layout.getTypeAllocSizeInBits(aggregate->getArrayElementType());
}

Term encodeOperation(const llvm::User& operation, llvm::ArrayRef<Term> operands,
                     const llvm::DataLayout& layout) {
  require(!operands.empty());
  if (const Term moved = encodeMove(operation, operands, layout); moved.exists()) return moved;
  require(isKnownScalar(operation.getType()) && isKnownScalar(operation.getOperand(0)->getType()));
  const unsigned width = bitsOf(operation.getType(), layout);
  const unsigned opcode = llvm::Operator::getOpcode(&operation);
  for (const auto& [known, op] : kBinaryOperations) {
    if (known == opcode) return binary(op, operands[0], operands[1]);
  }
  for (const auto& [known, op] : kRealConversions) {
    if (known == opcode) return operands[0]->terms->make(op, width, operands);
  }
  switch (opcode) {
    case Instruction::Trunc:
    case Instruction::ZExt:
    case Instruction::PtrToInt:
    case Instruction::IntToPtr:
      return resize(operands[0], width);
    case Instruction::SExt:
      return resize(operands[0], width, Signedness::Signed);
    case Instruction::FNeg:
      return withSign(operands[0], ~signOf(operands[0]));
    case Instruction::FRem:
      return operands[0]->terms->apply("frem", width, operands);
    case Instruction::ICmp:
      return compareIntegers(cast<llvm::CmpInst>(operation).getPredicate(), operands[0], operands[1]);
    case Instruction::FCmp:
      return compareReals(cast<llvm::CmpInst>(operation).getPredicate(), operands[0], operands[1]);
    case Instruction::GetElementPtr:
      return encodeAddress(cast<llvm::GEPOperator>(operation), operands, layout);
    default:
      throw Refusal{Obstacle::Unsupported};
  }
}

}  // namespace saber::solver
