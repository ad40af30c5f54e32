// Translates terms into Z3's expressions.
#pragma once

#include <llvm/ADT/DenseSet.h>
#include <z3.h>

#include <vector>

#include "solver/terms/solver.h"
#include "solver/terms/term.h"

namespace saber::solver {

// What a formula is made of, which decides how it is solved.
struct Survey {
  explicit Survey(Term formula);

  std::uint64_t gates = 0;           // roughly, the size of its circuit without the costly operations
  std::uint64_t costlyGates = 0;     // the same for the operations that Precision::Abstract leaves out
  llvm::DenseSet<unsigned> indexed;  // the functions that are applied to something that is not constant
};

class Translation {
public:
  // The context must be one that does not count references.
  Translation(Z3_context context, Precision precision, const Survey& survey)
      : z3_(context), precision_(precision), indexed_(survey.indexed) {}

  // A term of one bit becomes a Boolean.
  Z3_ast operator()(Term term);
  Z3_ast asBits(Term term);

  // Facts about the abstracted operations in the terms that were translated.
  const std::vector<Z3_ast>& axioms() const { return axioms_; }

private:
  Z3_ast translate(Term term);
  Z3_ast numeral(const llvm::APInt& value);
  Z3_ast uninterpreted(Term term, llvm::ArrayRef<Term> operands);
  Z3_ast onConditions(Term term);
  Z3_ast onIntegers(Term term);
  Z3_ast onReals(Term term);
  Z3_ast asReal(Term term);
  Z3_ast roundingMode(unsigned mode);
  Z3_sort sortOf(unsigned width);
  Z3_sort realSortOf(unsigned width);

  Z3_context z3_;
  Precision precision_;
  llvm::DenseSet<unsigned> indexed_;
  llvm::DenseMap<unsigned, Z3_ast> translated_;
  std::vector<Z3_ast> axioms_;
};

}  // namespace saber::solver
