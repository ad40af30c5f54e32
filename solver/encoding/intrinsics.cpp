// Encodes calls of LLVM's intrinsics, and of the library functions that only compute a value.
#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/IntrinsicInst.h>

#include "solver/encoding/operations.h"
#include "solver/refusal.h"
#include "solver/terms/reals.h"

namespace saber::solver {
namespace {

namespace intrinsic = llvm::Intrinsic;

constexpr std::pair<intrinsic::ID, llvm::RoundingMode> kRoundings[] = {
    {intrinsic::floor, llvm::RoundingMode::TowardNegative},
    {intrinsic::ceil, llvm::RoundingMode::TowardPositive},
    {intrinsic::trunc, llvm::RoundingMode::TowardZero},
    {intrinsic::round, llvm::RoundingMode::NearestTiesToAway},
    {intrinsic::rint, llvm::RoundingMode::NearestTiesToEven},
    {intrinsic::nearbyint, llvm::RoundingMode::NearestTiesToEven},
    {intrinsic::roundeven, llvm::RoundingMode::NearestTiesToEven},
};

Term wrappedResult(const llvm::BinaryOpIntrinsic& call, Term left, Term right) {
  if (call.getBinaryOp() == llvm::Instruction::Add) return left + right;
  return call.getBinaryOp() == llvm::Instruction::Sub ? left - right : left * right;
}

Term overflows(const llvm::BinaryOpIntrinsic& call, Term left, Term right) {
  Terms& terms = *left->terms;
  if (call.isCommutative() && left->isConstant()) std::swap(left, right);
  if (right->isConstant()) {
    const auto safe =
        llvm::ConstantRange::makeExactNoWrapRegion(call.getBinaryOp(), right->value, call.getNoWrapKind());
    if (call.isSigned())
      return lessSigned(left, terms.constant(safe.getSignedMin())) |
             lessSigned(terms.constant(safe.getSignedMax()), left);
    return lessUnsigned(left, terms.constant(safe.getUnsignedMin())) |
           lessUnsigned(terms.constant(safe.getUnsignedMax()), left);
  }
  const Term result = wrappedResult(call, left, right);
  if (call.getBinaryOp() == llvm::Instruction::Mul) {
    const auto widen = [&](Term term) {
      return resize(term, 2 * term->width, call.isSigned() ? Signedness::Signed : Signedness::Unsigned);
    };
    const Term product = widen(left) * widen(right);
    return ~equal(product, widen(extract(product, 0, left->width)));
  }
  const Term isAdd = terms.truth(call.getBinaryOp() == llvm::Instruction::Add);
  if (!call.isSigned()) return select(isAdd, lessUnsigned(result, left), lessUnsigned(left, right));
  const Term leftFlips = signOf(left) ^ signOf(result);
  return leftFlips & select(isAdd, signOf(right) ^ signOf(result), signOf(left) ^ signOf(right));
}

Term encodeCheckedArithmetic(const llvm::BinaryOpIntrinsic& call, Term left, Term right) {
  const Term result = wrappedResult(call, left, right);
  const Term overflow = overflows(call, left, right);
  Terms& terms = *left->terms;
  if (isa<llvm::WithOverflowInst>(call)) {
    const llvm::DataLayout& layout = call.getDataLayout();
    return insert(resize(result, bitsOf(call.getType(), layout)), firstBitOf(call.getType(), 1, layout),
                  overflow);
  }
  const Term zero = constantLike(left, 0);
  if (!call.isSigned())
    return select(overflow, call.getBinaryOp() == llvm::Instruction::Add ? ~zero : zero, result);
  const Term smallest = terms.constant(llvm::APInt::getSignedMinValue(left->width));
  return select(overflow, select(signOf(left), smallest, ~smallest), result);
}

// Reverses the order of the groups of `step` bits.
Term reversed(Term value, unsigned step) {
  Term result = extract(value, 0, step);
  for (unsigned at = step; at < value->width; at += step)
    result = concatenate(result, extract(value, at, step));
  return result;
}

Term trailingZeros(Term value) {
  Term count = constantLike(value, value->width);
  for (unsigned bit = value->width; bit-- > 0;)
    count = select(extract(value, bit, 1), constantLike(value, bit), count);
  return count;
}

Term countOnes(Term value) {
  if (value->width == 1) return value;
  const unsigned half = value->width / 2;
  const unsigned width = llvm::Log2_32(value->width) + 1;
  const Term low = resize(countOnes(extract(value, 0, half)), width);
  return low + resize(countOnes(extract(value, half, value->width - half)), width);
}

Term funnelShift(Op shift, llvm::ArrayRef<Term> arguments) {
  const unsigned width = arguments[0]->width;
  const Term amount = binary(Op::RemainderUnsigned, arguments[2], constantLike(arguments[2], width));
  const Term shifted = binary(shift, concatenate(arguments[0], arguments[1]), resize(amount, 2 * width));
  return extract(shifted, shift == Op::ShiftLeft ? width : 0, width);
}

// fmin and fmax ignore a NaN. Which of +0 and -0 they return is not specified.
Term chooseReal(Term left, Term right, Term isLeftBetter) {
  const Term prefersLeft = left->terms->apply("choice of zero", 1, {signOf(left), isLeftBetter});
  return select(isNan(right) | isLeftBetter | (realEqual(left, right) & prefersLeft), left, right);
}

// Returns no term for any other intrinsic.
Term encodeIntegerIntrinsic(const llvm::CallBase& call, llvm::ArrayRef<Term> arguments) {
  const Term left = arguments.front();
  const Term right = arguments.back();
  if (const auto* checked = dyn_cast<llvm::BinaryOpIntrinsic>(&call))
    return encodeCheckedArithmetic(*checked, left, right);
  switch (call.getIntrinsicID()) {
    case intrinsic::abs:
      return select(signOf(left), constantLike(left, 0) - left, left);
    case intrinsic::smin:
      return select(lessSigned(left, right), left, right);
    case intrinsic::smax:
      return select(lessSigned(left, right), right, left);
    case intrinsic::umin:
      return select(lessUnsigned(left, right), left, right);
    case intrinsic::umax:
      return select(lessUnsigned(left, right), right, left);
    case intrinsic::bswap:
      return reversed(left, 8);
    case intrinsic::bitreverse:
      return reversed(left, 1);
    case intrinsic::ctpop:
      return resize(countOnes(left), left->width);
    case intrinsic::cttz:
      return trailingZeros(left);
    case intrinsic::ctlz:
      return trailingZeros(reversed(left, 1));
    case intrinsic::fshl:
      return funnelShift(Op::ShiftLeft, arguments);
    case intrinsic::fshr:
      return funnelShift(Op::ShiftRightUnsigned, arguments);
    default:
      return {};
  }
}

// Returns no term for a function that stays uninterpreted.
Term encodeRealFunction(const llvm::CallBase& call, llvm::ArrayRef<Term> arguments) {
  const Term left = arguments.front();
  const Term right = arguments.back();
  for (const auto& [id, mode] : kRoundings) {
    if (id == call.getIntrinsicID())
      return left->terms->make(Op::RealRound, left->width, {left}, static_cast<unsigned>(mode));
  }
  const llvm::StringRef name = call.getCalledOperand()->getName();
  if (call.getIntrinsicID() == intrinsic::sqrt || name == (left->width == 32 ? "sqrtf" : "sqrt"))
    return left->terms->make(Op::RealRoot, left->width, {left});
  switch (call.getIntrinsicID()) {
    case intrinsic::fabs:
      return magnitudeOf(left);
    case intrinsic::copysign:
      return withSign(left, signOf(right));
    case intrinsic::minnum:
      return chooseReal(left, right, realLess(left, right));
    case intrinsic::maxnum:
      return chooseReal(left, right, realLess(right, left));
    case intrinsic::is_fpclass:
      return isInClass(left, static_cast<llvm::FPClassTest>(right->value.getZExtValue()));
    default:
      return {};
  }
}

}  // namespace

Term encodePureCall(Terms& terms, const llvm::CallBase& call, llvm::ArrayRef<Term> arguments) {
  const llvm::Type* first = arguments.empty() ? nullptr : call.getArgOperand(0)->getType();
  const bool isOnReals = first && (first->isFloatTy() || first->isDoubleTy());
  Term result;
  if (isOnReals) result = encodeRealFunction(call, arguments);
  if (first && first->isIntegerTy()) result = encodeIntegerIntrinsic(call, arguments);
  if (result.exists()) return result;
  // Some other intrinsics, such as the one for the return address, are not functions of their arguments.
  require(isOnReals || !isa<llvm::IntrinsicInst>(call));
  return terms.apply("call " + call.getCalledOperand()->getName().str(),
                     bitsOf(call.getType(), call.getDataLayout()), arguments);
}

}  // namespace saber::solver
