#include "solver/terms/translation.h"

#include <llvm/ADT/StringExtras.h>

#include <array>
#include <string>

#include "solver/refusal.h"
#include "solver/terms/reals.h"

namespace saber::solver {
namespace {

// The rough size of the circuit of an operation that grows with the square of its width, and otherwise 0.
std::uint64_t costlyGatesOf(Term term) {
  const std::uint64_t square = std::uint64_t{term->width} * term->width;
  switch (term->op) {
    case Op::Multiply:
      return term->operands[1]->isConstant() ? 0 : square;
    case Op::DivideUnsigned:
    case Op::DivideSigned:
    case Op::RemainderUnsigned:
    case Op::RemainderSigned:
      return term->operands[1]->isConstant() && term->operands[1]->value.isPowerOf2() ? 0 : 2 * square;
    case Op::RealMultiply:
      return 2 * square;
    case Op::RealDivide:
    case Op::RealRoot:
      return 8 * square;
    default:
      return involvesReals(term->op) ? square : 0;
  }
}

bool hasConstantOperands(Term term) {
  return llvm::all_of(term->operands, [](Term operand) { return operand->isConstant(); });
}

}  // namespace

Survey::Survey(Term formula) {
  llvm::DenseSet<unsigned> seen{formula->id};
  for (std::vector<Term> open{formula}; !open.empty();) {
    const Term term = open.back();
    open.pop_back();
    if (term->op == Op::Apply && !hasConstantOperands(term)) indexed.insert(term->detail);
    costlyGates += costlyGatesOf(term);
    const bool isWiring = llvm::is_contained({Op::Extract, Op::Concatenate, Op::SignExtend}, term->op);
    if (!term->operands.empty() && !isWiring) gates += term->operands.back()->width;
    for (const Term operand : term->operands) {
      if (seen.insert(operand->id).second) open.push_back(operand);
    }
  }
}

Z3_ast Translation::operator()(Term term) {
  if (const auto known = translated_.find(term->id); known != translated_.end()) return known->second;
  // Translating the operands here fixes their order, on which Z3's search depends.
  for (const Term operand : term->operands) (*this)(operand);
  Z3_ast result = translate(term);
  if (term->width == 1 && Z3_get_sort_kind(z3_, Z3_get_sort(z3_, result)) != Z3_BOOL_SORT)
    result = Z3_mk_eq(z3_, result, numeral(llvm::APInt(1, 1)));
  return translated_[term->id] = result;
}

Z3_ast Translation::asBits(Term term) {
  Z3_ast value = (*this)(term);
  if (term->width > 1) return value;
  return Z3_mk_ite(z3_, value, numeral(llvm::APInt(1, 1)), numeral(llvm::APInt(1, 0)));
}

Z3_ast Translation::translate(Term term) {
  if (term->isConstant()) {
    if (term->width > 1) return numeral(term->value);
    return term->isZero() ? Z3_mk_false(z3_) : Z3_mk_true(z3_);
  }
  if (term->op == Op::Apply) {
    // A function that only ever gets constants is a set of independent variables, which a SAT solver handles.
    const bool isVariable = !indexed_.contains(term->detail) && hasConstantOperands(term);
    if (isVariable) return Z3_mk_const(z3_, Z3_mk_int_symbol(z3_, term->id), sortOf(term->width));
    return uninterpreted(term, term->operands);
  }
  if (precision_ == Precision::Abstract && costlyGatesOf(term) > 0) {
    Z3_ast result = uninterpreted(term, term->operands);
    if (isCommutative(term->op))
      axioms_.push_back(Z3_mk_eq(z3_, result, uninterpreted(term, {term->operands[1], term->operands[0]})));
    return result;
  }
  if (Z3_ast condition = onConditions(term)) return condition;
  return involvesReals(term->op) ? onReals(term) : onIntegers(term);
}

Z3_ast Translation::numeral(const llvm::APInt& value) {
  return Z3_mk_numeral(z3_, llvm::toString(value, 10, /*Signed=*/false).c_str(),
                       Z3_mk_bv_sort(z3_, value.getBitWidth()));
}

Z3_ast Translation::uninterpreted(Term term, llvm::ArrayRef<Term> operands) {
  std::vector<Z3_ast> arguments;
  std::vector<Z3_sort> sorts;
  for (const Term operand : operands) {
    arguments.push_back((*this)(operand));
    sorts.push_back(sortOf(operand->width));
  }
  const std::string name = std::to_string(static_cast<int>(term->op)) + "." + std::to_string(term->detail);
  Z3_func_decl function = Z3_mk_func_decl(z3_, Z3_mk_string_symbol(z3_, name.c_str()), sorts.size(),
                                          sorts.data(), sortOf(term->width));
  return Z3_mk_app(z3_, function, arguments.size(), arguments.data());
}

// Returns null unless Z3 has a form of the operation that takes Booleans.
Z3_ast Translation::onConditions(Term term) {
  const std::array ends{(*this)(term->operands.front()), (*this)(term->operands.back())};
  if (term->op == Op::Select) return Z3_mk_ite(z3_, ends[0], (*this)(term->operands[1]), ends[1]);
  if (term->op == Op::Equal) return Z3_mk_eq(z3_, ends[0], ends[1]);
  if (term->width > 1) return nullptr;
  if (term->op == Op::Not) return Z3_mk_not(z3_, ends[0]);
  if (term->op == Op::And) return Z3_mk_and(z3_, ends.size(), ends.data());
  if (term->op == Op::Or) return Z3_mk_or(z3_, ends.size(), ends.data());
  return term->op == Op::Xor ? Z3_mk_xor(z3_, ends[0], ends[1]) : nullptr;
}

Z3_ast Translation::onIntegers(Term term) {
  using Builder = Z3_ast (*)(Z3_context, Z3_ast, Z3_ast);
  static constexpr std::pair<Op, Builder> kBuilders[] = {
      {Op::And, Z3_mk_bvand},
      {Op::Or, Z3_mk_bvor},
      {Op::Xor, Z3_mk_bvxor},
      {Op::Add, Z3_mk_bvadd},
      {Op::Subtract, Z3_mk_bvsub},
      {Op::Multiply, Z3_mk_bvmul},
      {Op::DivideUnsigned, Z3_mk_bvudiv},
      {Op::DivideSigned, Z3_mk_bvsdiv},
      {Op::RemainderUnsigned, Z3_mk_bvurem},
      {Op::RemainderSigned, Z3_mk_bvsrem},
      {Op::ShiftLeft, Z3_mk_bvshl},
      {Op::ShiftRightUnsigned, Z3_mk_bvlshr},
      {Op::ShiftRightSigned, Z3_mk_bvashr},
      {Op::LessUnsigned, Z3_mk_bvult},
      {Op::LessSigned, Z3_mk_bvslt},
      {Op::Concatenate, Z3_mk_concat},
  };
  Z3_ast left = asBits(term->operands.front());
  if (term->op == Op::Not) return Z3_mk_bvnot(z3_, left);
  if (term->op == Op::Extract) return Z3_mk_extract(z3_, term->detail + term->width - 1, term->detail, left);
  if (term->op == Op::SignExtend) return Z3_mk_sign_ext(z3_, term->width - term->operands[0]->width, left);
  for (const auto& [op, build] : kBuilders) {
    if (op == term->op) return build(z3_, left, asBits(term->operands[1]));
  }
  throw Refusal{Obstacle::Unsupported};
}

Z3_ast Translation::onReals(Term term) {
  const Term left = term->operands.front();
  const Term right = term->operands.back();
  Z3_ast nearest = Z3_mk_fpa_rne(z3_);
  const auto bits = [&](Z3_ast real) {
    Z3_ast nan = numeral(computedNan(term->width));
    Z3_ast number = Z3_mk_fpa_to_ieee_bv(z3_, real);
    return Z3_mk_ite(z3_, Z3_mk_fpa_is_nan(z3_, real), nan, number);
  };
  switch (term->op) {
    case Op::RealAdd:
      return bits(Z3_mk_fpa_add(z3_, nearest, asReal(left), asReal(right)));
    case Op::RealSubtract:
      return bits(Z3_mk_fpa_sub(z3_, nearest, asReal(left), asReal(right)));
    case Op::RealMultiply:
      return bits(Z3_mk_fpa_mul(z3_, nearest, asReal(left), asReal(right)));
    case Op::RealDivide:
      return bits(Z3_mk_fpa_div(z3_, nearest, asReal(left), asReal(right)));
    case Op::RealRoot:
      return bits(Z3_mk_fpa_sqrt(z3_, nearest, asReal(left)));
    case Op::RealRound:
      return bits(Z3_mk_fpa_round_to_integral(z3_, roundingMode(term->detail), asReal(left)));
    case Op::RealResize:
      return bits(Z3_mk_fpa_to_fp_float(z3_, nearest, asReal(left), realSortOf(term->width)));
    case Op::RealOfSigned:
      return bits(Z3_mk_fpa_to_fp_signed(z3_, nearest, asBits(left), realSortOf(term->width)));
    case Op::RealOfUnsigned:
      return bits(Z3_mk_fpa_to_fp_unsigned(z3_, nearest, asBits(left), realSortOf(term->width)));
    case Op::SignedOfReal:
      return Z3_mk_fpa_to_sbv(z3_, Z3_mk_fpa_rtz(z3_), asReal(left), term->width);
    case Op::UnsignedOfReal:
      return Z3_mk_fpa_to_ubv(z3_, Z3_mk_fpa_rtz(z3_), asReal(left), term->width);
    default:
      throw Refusal{Obstacle::Unsupported};
  }
}

Z3_ast Translation::asReal(Term term) {
  return Z3_mk_fpa_to_fp_bv(z3_, (*this)(term), realSortOf(term->width));
}

Z3_ast Translation::roundingMode(unsigned mode) {
  switch (static_cast<llvm::RoundingMode>(mode)) {
    case llvm::RoundingMode::TowardZero:
      return Z3_mk_fpa_rtz(z3_);
    case llvm::RoundingMode::TowardPositive:
      return Z3_mk_fpa_rtp(z3_);
    case llvm::RoundingMode::TowardNegative:
      return Z3_mk_fpa_rtn(z3_);
    case llvm::RoundingMode::NearestTiesToAway:
      return Z3_mk_fpa_rna(z3_);
    default:
      return Z3_mk_fpa_rne(z3_);
  }
}

Z3_sort Translation::sortOf(unsigned width) {
  return width == 1 ? Z3_mk_bool_sort(z3_) : Z3_mk_bv_sort(z3_, width);
}

Z3_sort Translation::realSortOf(unsigned width) {
  const unsigned precision = llvm::APFloat::semanticsPrecision(formatOf(width));
  return Z3_mk_fpa_sort(z3_, width - precision, precision);
}

}  // namespace saber::solver
