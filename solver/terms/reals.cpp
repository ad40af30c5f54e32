#include "solver/terms/reals.h"

#include "solver/refusal.h"

namespace saber::solver {
namespace {

Term bitsOf(Term like, const llvm::APFloat& value) {
  return like->terms->constant(value.bitcastToAPInt());
}

Term infinityLike(Term real) {
  return bitsOf(real, llvm::APFloat::getInf(formatOf(real->width)));
}

Term areBothZero(Term left, Term right) {
  return isZero(magnitudeOf(left)) & isZero(magnitudeOf(right));
}

}  // namespace

const llvm::fltSemantics& formatOf(unsigned width) {
  require(width == 32 || width == 64);
  return width == 32 ? llvm::APFloat::IEEEsingle() : llvm::APFloat::IEEEdouble();
}

llvm::APInt computedNan(unsigned width) {
  return llvm::APFloat::getQNaN(formatOf(width)).bitcastToAPInt();
}

Term magnitudeOf(Term real) {
  return withSign(real, real->terms->truth(false));
}

Term withSign(Term real, Term sign) {
  return insert(real, real->width - 1, sign);
}

Term isNan(Term real) {
  return lessUnsigned(infinityLike(real), magnitudeOf(real));
}

Term isInClass(Term real, llvm::FPClassTest classes) {
  const Term magnitude = magnitudeOf(real);
  const Term isTiny =
      lessUnsigned(magnitude, bitsOf(real, llvm::APFloat::getSmallestNormalized(formatOf(real->width))));
  const Term isQuiet = ~lessUnsigned(magnitude, real->terms->constant(computedNan(real->width)));
  Term result = real->terms->truth(false);
  const auto add = [&](llvm::FPClassTest positive, llvm::FPClassTest negative, Term isMember) {
    const Term isWanted = select(signOf(real), real->terms->truth((classes & negative) != 0),
                                 real->terms->truth((classes & positive) != 0));
    result = result | (isMember & isWanted);
  };
  add(llvm::fcQNan, llvm::fcQNan, isQuiet);
  add(llvm::fcSNan, llvm::fcSNan, isNan(real) & ~isQuiet);
  add(llvm::fcPosInf, llvm::fcNegInf, equal(magnitude, infinityLike(real)));
  add(llvm::fcPosNormal, llvm::fcNegNormal, ~isTiny & lessUnsigned(magnitude, infinityLike(real)));
  add(llvm::fcPosSubnormal, llvm::fcNegSubnormal, isTiny & ~isZero(magnitude));
  add(llvm::fcPosZero, llvm::fcNegZero, isZero(magnitude));
  return result;
}

Term realEqual(Term left, Term right) {
  return ~(isNan(left) | isNan(right)) & (equal(left, right) | areBothZero(left, right));
}

Term realLess(Term left, Term right) {
  const Term ifNegative = ~signOf(right) | lessUnsigned(magnitudeOf(right), magnitudeOf(left));
  const Term ifPositive = ~signOf(right) & lessUnsigned(magnitudeOf(left), magnitudeOf(right));
  return ~(isNan(left) | isNan(right)) & ~areBothZero(left, right) &
         select(signOf(left), ifNegative, ifPositive);
}

}  // namespace saber::solver
