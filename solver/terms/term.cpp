#include "solver/terms/term.h"

#include <string>

#include "core/hash.h"
#include "solver/refusal.h"
#include "solver/terms/simplify.h"

namespace saber::solver {

bool isCommutative(Op op) {
  return llvm::is_contained(
      {Op::And, Op::Or, Op::Xor, Op::Add, Op::Multiply, Op::Equal, Op::RealAdd, Op::RealMultiply}, op);
}

bool Terms::ByContent::isEqual(const Node* one, const Node* other) {
  const auto isNode = [](const Node* node) { return node != getEmptyKey() && node != getTombstoneKey(); };
  if (one == other || !isNode(one) || !isNode(other)) return one == other;
  return one->hash == other->hash && one->op == other->op && one->width == other->width &&
         one->detail == other->detail && one->operands == other->operands && one->value == other->value;
}

Term Terms::intern(Node node) {
  Hash hash = mix(mix(static_cast<Hash>(node.op) << 32U | node.width, node.detail), *node.value.getRawData());
  for (const Term operand : node.operands) hash = mix(hash, operand->id);
  node.hash = hash;
  if (const auto known = unique_.find(&node); known != unique_.end()) return Term(*known);
  node.id = unique_.size();
  return Term(*unique_.insert(new (nodes_.Allocate()) Node(std::move(node))).first);
}

Term Terms::constant(const llvm::APInt& value) {
  return intern({.terms = this, .op = Op::Constant, .width = value.getBitWidth(), .value = value});
}

Term Terms::apply(llvm::StringRef name, unsigned width, llvm::ArrayRef<Term> operands) {
  return make(Op::Apply, width, operands, functions_.try_emplace(name, functions_.size()).first->second);
}

Term Terms::freshVariable(unsigned width) {
  return apply("#" + std::to_string(functions_.size()), width);
}

Term Terms::make(Op op, unsigned width, llvm::ArrayRef<Term> operands, unsigned detail) {
  require(workLeft_ > 0, Obstacle::TooLarge);
  --workLeft_;
  require(width > 0 && (op != Op::Extract || detail + width <= operands[0]->width));
  Node node{this, op, width, detail, {operands.begin(), operands.end()}};
  if (isCommutative(op)) {
    // A constant goes on the right, and otherwise the older term goes on the left.
    const auto rank = [](Term term) { return std::pair(term->isConstant(), term->id); };
    if (rank(operands[1]) < rank(operands[0])) std::swap(node.operands[0], node.operands[1]);
  }
  const Term simpler = simplify(node);
  return simpler.exists() ? simpler : intern(std::move(node));
}

Term Substitution::operator()(Term term) {
  if (const auto known = rewritten_.find(term->id); known != rewritten_.end()) return known->second;
  llvm::SmallVector<Term, 3> operands;
  for (const Term operand : term->operands) operands.push_back((*this)(operand));
  const Term result =
      operands == term->operands ? term : term->terms->make(term->op, term->width, operands, term->detail);
  return rewritten_[term->id] = result;
}

Term resize(Term term, unsigned width, Signedness signedness) {
  if (width <= term->width) return extract(term, 0, width);
  if (signedness == Signedness::Signed) return term->terms->make(Op::SignExtend, width, {term});
  return concatenate(term->terms->constant(width - term->width, 0), term);
}

Term insert(Term whole, unsigned lowestBit, Term part) {
  const unsigned end = lowestBit + part->width;
  require(end <= whole->width);
  if (lowestBit > 0) part = concatenate(part, extract(whole, 0, lowestBit));
  return end < whole->width ? concatenate(extract(whole, end, whole->width - end), part) : part;
}

}  // namespace saber::solver
