// Computes the operations whose operands are all constant.
#include <llvm/ADT/APFloat.h>

#include <optional>

#include "solver/terms/reals.h"
#include "solver/terms/simplify.h"

namespace saber::solver {
namespace {

std::optional<llvm::APInt> foldIntegers(const Node& node, const llvm::APInt& left, const llvm::APInt& right) {
  switch (node.op) {
    case Op::Not:
      return ~left;
    case Op::And:
      return left & right;
    case Op::Or:
      return left | right;
    case Op::Xor:
      return left ^ right;
    case Op::Add:
      return left + right;
    case Op::Subtract:
      return left - right;
    case Op::Multiply:
      return left * right;
    case Op::ShiftLeft:
      return left.shl(right);
    case Op::ShiftRightUnsigned:
      return left.lshr(right);
    case Op::ShiftRightSigned:
      return left.ashr(right);
    case Op::Equal:
      return llvm::APInt(1, left == right);
    case Op::LessUnsigned:
      return llvm::APInt(1, left.ult(right));
    case Op::LessSigned:
      return llvm::APInt(1, left.slt(right));
    case Op::Extract:
      return left.extractBits(node.width, node.detail);
    case Op::Concatenate:
      return left.concat(right);
    case Op::SignExtend:
      return left.sext(node.width);
    default:
      break;
  }
  if (right.isZero()) return std::nullopt;
  if (node.op == Op::DivideUnsigned) return left.udiv(right);
  if (node.op == Op::DivideSigned) return left.sdiv(right);
  if (node.op == Op::RemainderUnsigned) return left.urem(right);
  if (node.op == Op::RemainderSigned) return left.srem(right);
  return std::nullopt;
}

std::optional<llvm::APInt> foldReals(const Node& node, const llvm::APInt& left, const llvm::APInt& right) {
  constexpr llvm::RoundingMode kNearest = llvm::RoundingMode::NearestTiesToEven;
  if (node.op == Op::RealOfSigned || node.op == Op::RealOfUnsigned) {
    llvm::APFloat converted(formatOf(node.width));
    converted.convertFromAPInt(left, node.op == Op::RealOfSigned, kNearest);
    return converted.bitcastToAPInt();
  }
  llvm::APFloat result(formatOf(left.getBitWidth()), left);
  const llvm::APFloat operand(formatOf(right.getBitWidth()), right);
  bool isInexact = false;
  switch (node.op) {
    case Op::RealAdd:
      result.add(operand, kNearest);
      break;
    case Op::RealSubtract:
      result.subtract(operand, kNearest);
      break;
    case Op::RealMultiply:
      result.multiply(operand, kNearest);
      break;
    case Op::RealDivide:
      result.divide(operand, kNearest);
      break;
    case Op::RealRound:
      result.roundToIntegral(static_cast<llvm::RoundingMode>(node.detail));
      break;
    case Op::RealResize:
      result.convert(formatOf(node.width), kNearest, &isInexact);
      break;
    default:
      return std::nullopt;
  }
  return result.isNaN() ? computedNan(node.width) : result.bitcastToAPInt();
}

}  // namespace

Term foldConstants(const Node& node) {
  const llvm::APInt& left = node.operands.front()->value;
  const llvm::APInt& right = node.operands.back()->value;
  const auto value = involvesReals(node.op) ? foldReals(node, left, right) : foldIntegers(node, left, right);
  return value ? node.terms->constant(*value) : Term();
}

}  // namespace saber::solver
