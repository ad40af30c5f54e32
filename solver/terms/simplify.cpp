#include "solver/terms/simplify.h"

#include <algorithm>

namespace saber::solver {
namespace {

bool areComplements(Term one, Term other) {
  return (one->op == Op::Not && one->operands[0] == other) ||
         (other->op == Op::Not && other->operands[0] == one);
}

bool isChoiceOfConstants(Term term) {
  return term->op == Op::Select && term->operands[1]->isConstant() && term->operands[2]->isConstant();
}

Term simplifyAndOr(Op op, Term left, Term right) {
  const Term zero = constantLike(left, 0);
  const Term neutral = op == Op::And ? ~zero : zero;
  if (right == neutral || left == right) return left;
  if (right == ~neutral || areComplements(left, right)) return ~neutral;
  for (const auto& [whole, part] : {std::pair(left, right), std::pair(right, left)}) {
    if (whole->op == op && llvm::is_contained(whole->operands, part)) return whole;
  }
  return {};
}

Term simplifyXor(Term left, Term right) {
  if (right->isZero()) return left;
  if (right->isAllOnes()) return ~left;
  return left == right ? constantLike(left, 0) : Term();
}

// A sum keeps its constant outermost, so that two addresses in one object can be compared.
Term simplifyAdd(Term left, Term right) {
  if (right->isZero()) return left;
  const Sum one = asSum(left);
  const Sum other = asSum(right);
  if (one.base == left && (other.base == right || right->isConstant())) return {};
  const Term base = other.base.exists() ? one.base + other.base : one.base;
  return base + left->terms->constant(one.offset + other.offset);
}

Term simplifySubtract(Term left, Term right) {
  if (left == right) return constantLike(left, 0);
  if (right->isConstant()) return left + left->terms->constant(-right->value);
  const Sum one = asSum(left);
  const Sum other = asSum(right);
  if (!one.offset.isZero() || !other.offset.isZero()) {
    const Term base = one.base.exists() ? one.base : constantLike(left, 0);
    return (base - other.base) + left->terms->constant(one.offset - other.offset);
  }
  if (left->op != Op::Add) return {};
  for (const unsigned i : {0U, 1U}) {
    const Term shared = left->operands[i];
    const Term rest = left->operands[1 - i];
    if (shared == right) return rest;
    if (right->op != Op::Add) continue;
    if (shared == right->operands[0]) return rest - right->operands[1];
    if (shared == right->operands[1]) return rest - right->operands[0];
  }
  return {};
}

Term simplifyMultiply(Term left, Term right) {
  if (right->isZero()) return right;
  if (!right->isConstant() || !right->value.isPowerOf2()) return {};
  return binary(Op::ShiftLeft, left, constantLike(left, right->value.logBase2()));
}

Term simplifyShift(Op op, Term value, Term amount) {
  if (amount->isZero()) return value;
  if (!amount->isConstant() || amount->value.uge(value->width)) return {};
  const auto count = static_cast<unsigned>(amount->value.getZExtValue());
  const unsigned kept = value->width - count;
  if (op == Op::ShiftLeft) return concatenate(extract(value, 0, kept), value->terms->constant(count, 0));
  return resize(extract(value, count, kept), value->width,
                op == Op::ShiftRightSigned ? Signedness::Signed : Signedness::Unsigned);
}

Term simplifyEqual(Term left, Term right) {
  if (left->width == 1) return ~(left ^ right);
  const Sum one = asSum(left);
  const Sum other = asSum(right);
  if (one.base == other.base) return left->terms->truth(one.offset == other.offset);
  if (!right->isConstant()) return {};
  if (one.base != left) return equal(one.base, left->terms->constant(other.offset - one.offset));
  if (isChoiceOfConstants(left))
    return select(left->operands[0], equal(left->operands[1], right), equal(left->operands[2], right));
  return {};
}

Term simplifySelect(Term condition, Term ifTrue, Term ifFalse) {
  if (condition->isConstant()) return condition->isZero() ? ifFalse : ifTrue;
  if (ifTrue == ifFalse) return ifTrue;
  if (condition->op == Op::Not) return select(condition->operands[0], ifFalse, ifTrue);
  if (ifTrue->width != 1) return {};
  if (ifTrue->isConstant()) return ifTrue->isZero() ? ~condition & ifFalse : condition | ifFalse;
  if (ifFalse->isConstant()) return ifFalse->isZero() ? condition & ifTrue : ~condition | ifTrue;
  return {};
}

Term simplifyExtract(Term whole, unsigned lowestBit, unsigned width) {
  if (width == whole->width) return whole;
  if (whole->op == Op::Extract) return extract(whole->operands[0], whole->detail + lowestBit, width);
  if (whole->op != Op::Concatenate && whole->op != Op::SignExtend) return {};
  const Term low = whole->operands.back();
  if (lowestBit + width <= low->width) return extract(low, lowestBit, width);
  if (whole->op == Op::Concatenate && lowestBit >= low->width)
    return extract(whole->operands[0], lowestBit - low->width, width);
  return {};
}

// Joins neighbouring parts of one term, as when a value is stored and then loaded byte by byte.
Term simplifyConcatenate(Term high, Term low) {
  const bool areNeighbours = high->op == Op::Extract && low->op == Op::Extract &&
                             high->operands[0] == low->operands[0] &&
                             high->detail == low->detail + low->width;
  return areNeighbours ? extract(low->operands[0], low->detail, low->width + high->width) : Term();
}

unsigned trailingZerosWithin(Term term, unsigned depth) {
  if (term->isConstant()) return term->value.countr_zero();
  if (depth == 0) return 0;
  const auto of = [&](unsigned operand) { return trailingZerosWithin(term->operands[operand], depth - 1); };
  switch (term->op) {
    case Op::Add:
    case Op::Subtract:
      return std::min(of(0), of(1));
    case Op::Multiply:
      return std::min(of(0) + of(1), term->width);
    case Op::Select:
      return std::min(of(1), of(2));
    case Op::Concatenate:
      return of(1);
    default:
      return 0;
  }
}

}  // namespace

Sum asSum(Term term) {
  if (term->isConstant()) return {{}, term->value};
  if (term->op == Op::Add && term->operands[1]->isConstant())
    return {term->operands[0], term->operands[1]->value};
  return {term, llvm::APInt::getZero(term->width)};
}

unsigned knownTrailingZeros(Term term) {
  constexpr unsigned kDepth = 4;  // enough for an index into an array of arrays
  return trailingZerosWithin(term, kDepth);
}

Term simplify(const Node& node) {
  if (node.op == Op::Apply) return {};
  if (node.op == Op::Select) return simplifySelect(node.operands[0], node.operands[1], node.operands[2]);
  const Term left = node.operands.front();
  const Term right = node.operands.back();
  if (left->isConstant() && right->isConstant()) return foldConstants(node);
  switch (node.op) {
    case Op::Not:
      return left->op == Op::Not ? left->operands[0] : Term();
    case Op::And:
    case Op::Or:
      return simplifyAndOr(node.op, left, right);
    case Op::Xor:
      return simplifyXor(left, right);
    case Op::Add:
      return simplifyAdd(left, right);
    case Op::Subtract:
      return simplifySubtract(left, right);
    case Op::Multiply:
      return simplifyMultiply(left, right);
    case Op::ShiftLeft:
    case Op::ShiftRightUnsigned:
    case Op::ShiftRightSigned:
      return simplifyShift(node.op, left, right);
    case Op::Equal:
      return simplifyEqual(left, right);
    case Op::LessUnsigned:
    case Op::LessSigned:
      return left == right ? node.terms->truth(false) : Term();
    case Op::Extract:
      return simplifyExtract(left, node.detail, node.width);
    case Op::Concatenate:
      return simplifyConcatenate(left, right);
    default:
      return {};
  }
}

}  // namespace saber::solver
