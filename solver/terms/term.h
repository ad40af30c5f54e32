// Formulas over bit-vectors, in a form that does not depend on Z3. A condition is a vector of one bit, and a
// floating-point number is the vector of its IEEE 754 bits.
//
// Terms are simplified as they are built, and equal terms are one object. So code that two functions share
// becomes the same term, and many questions are settled without calling Z3.
#pragma once

#include <llvm/ADT/APInt.h>
#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Allocator.h>

#include <cstdint>

namespace saber::solver {

// Integer operations mean what they do in SMT-LIB. Those on reals round to the nearest number.
enum class Op : std::uint8_t {
  Constant,
  Apply,  // an uninterpreted function, which `detail` identifies; without operands it is a variable
  Not,
  And,
  Or,
  Xor,
  Add,
  Subtract,
  Multiply,
  DivideUnsigned,
  DivideSigned,
  RemainderUnsigned,
  RemainderSigned,
  ShiftLeft,
  ShiftRightUnsigned,
  ShiftRightSigned,
  Equal,
  LessUnsigned,
  LessSigned,
  Select,
  Extract,  // `detail` is the lowest bit
  Concatenate,
  SignExtend,
  RealAdd,
  RealSubtract,
  RealMultiply,
  RealDivide,
  RealRoot,
  RealRound,  // to a whole number; `detail` is an llvm::RoundingMode
  RealResize,
  RealOfSigned,
  RealOfUnsigned,
  SignedOfReal,
  UnsignedOfReal,
};

constexpr bool involvesReals(Op op) {
  return op >= Op::RealAdd;
}
bool isCommutative(Op op);

class Terms;
struct Node;

// A handle that is valid as long as its Terms. `==` tells whether two are the same term; `equal` makes the
// condition that their values are equal.
class Term {
public:
  Term() = default;
  explicit Term(const Node* node) : node_(node) {}

  const Node* operator->() const { return node_; }
  bool exists() const { return node_ != nullptr; }
  bool operator==(const Term&) const = default;

private:
  const Node* node_ = nullptr;
};

struct Node {
  Terms* terms;
  Op op;
  unsigned width;
  unsigned detail = 0;
  llvm::SmallVector<Term, 3> operands;
  llvm::APInt value = llvm::APInt();  // of a constant
  unsigned id = 0;                    // counts in the order of creation
  unsigned hash = 0;                  // of the fields before `id`

  bool isConstant() const { return op == Op::Constant; }
  bool isZero() const { return isConstant() && value.isZero(); }
  bool isAllOnes() const { return isConstant() && value.isAllOnes(); }
};

// Owns terms. Building or looking up one throws Refusal once the allowance is used up.
class Terms {
public:
  explicit Terms(std::size_t allowance) : allowance_(allowance), workLeft_(allowance) {}
  Terms(const Terms&) = delete;
  Terms& operator=(const Terms&) = delete;

  Term constant(const llvm::APInt& value);
  Term constant(unsigned width, std::uint64_t value) { return constant(llvm::APInt(width, value)); }
  Term truth(bool value) { return constant(1, value ? 1 : 0); }
  // The same name gives the same function.
  Term apply(llvm::StringRef name, unsigned width, llvm::ArrayRef<Term> operands = {});
  Term freshVariable(unsigned width);
  Term make(Op op, unsigned width, llvm::ArrayRef<Term> operands, unsigned detail = 0);

  void renewAllowance() { workLeft_ = allowance_; }

private:
  struct ByContent : llvm::DenseMapInfo<const Node*> {
    static unsigned getHashValue(const Node* node) { return node->hash; }
    static bool isEqual(const Node* one, const Node* other);
  };

  Term intern(Node node);

  llvm::SpecificBumpPtrAllocator<Node> nodes_;
  llvm::DenseSet<const Node*, ByContent> unique_;
  llvm::StringMap<unsigned> functions_;
  std::size_t allowance_;
  std::size_t workLeft_;
};

// Replaces variables by other terms, and simplifies the result.
class Substitution {
public:
  // Call this before any term is rewritten.
  void replace(Term variable, Term by) { rewritten_[variable->id] = by; }
  Term operator()(Term term);

private:
  llvm::DenseMap<unsigned, Term> rewritten_;
};

// For an operation whose result is as wide as its operands.
inline Term binary(Op op, Term left, Term right) {
  return left->terms->make(op, left->width, {left, right});
}
inline Term comparison(Op op, Term left, Term right) {
  return left->terms->make(op, 1, {left, right});
}
inline Term constantLike(Term model, std::uint64_t value) {
  return model->terms->constant(model->width, value);
}

inline Term operator~(Term term) {
  return term->terms->make(Op::Not, term->width, {term});
}
inline Term operator&(Term left, Term right) {
  return binary(Op::And, left, right);
}
inline Term operator|(Term left, Term right) {
  return binary(Op::Or, left, right);
}
inline Term operator^(Term left, Term right) {
  return binary(Op::Xor, left, right);
}
inline Term operator+(Term left, Term right) {
  return binary(Op::Add, left, right);
}
inline Term operator+(Term left, std::uint64_t right) {
  return left + constantLike(left, right);
}
inline Term operator-(Term left, Term right) {
  return binary(Op::Subtract, left, right);
}
inline Term operator*(Term left, Term right) {
  return binary(Op::Multiply, left, right);
}
inline Term equal(Term left, Term right) {
  return comparison(Op::Equal, left, right);
}
inline Term isZero(Term term) {
  return equal(term, constantLike(term, 0));
}
inline Term lessUnsigned(Term left, Term right) {
  return comparison(Op::LessUnsigned, left, right);
}
inline Term lessSigned(Term left, Term right) {
  return comparison(Op::LessSigned, left, right);
}
inline Term select(Term condition, Term ifTrue, Term ifFalse) {
  return condition->terms->make(Op::Select, ifTrue->width, {condition, ifTrue, ifFalse});
}
inline Term extract(Term term, unsigned lowestBit, unsigned width) {
  return term->terms->make(Op::Extract, width, {term}, lowestBit);
}
inline Term signOf(Term term) {
  return extract(term, term->width - 1, 1);
}
inline Term concatenate(Term high, Term low) {
  return high->terms->make(Op::Concatenate, high->width + low->width, {high, low});
}

enum class Signedness : std::uint8_t { Unsigned, Signed };
// Truncates or extends.
Term resize(Term term, unsigned width, Signedness signedness = Signedness::Unsigned);
// Returns `whole` with some of its bits replaced.
Term insert(Term whole, unsigned lowestBit, Term part);

}  // namespace saber::solver
