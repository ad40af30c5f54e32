// Asks Z3 whether a formula can be true. The work is limited by Z3's own count of steps, and never by time,
// so the same question always gets the same answer.
#pragma once

#include <memory>

#include "solver/terms/term.h"

namespace saber::solver {

enum class Precision : std::uint8_t {
  // Real arithmetic, division and the product of two variables are uninterpreted functions. That is far
  // quicker, and No is still certain, but a model may be impossible.
  Abstract,
  Exact,
};

enum class Satisfiable : std::uint8_t { No, Yes, Unknown };

class Solver {
public:
  Solver();
  ~Solver();

  // From now on, all checks together may take this many of Z3's steps.
  void allowSteps(std::uint64_t steps) { stepsLeft_ = steps; }
  std::uint64_t stepsLeft() const { return stepsLeft_; }
  // False once too few steps are left for any formula.
  bool canCheck() const;

  Satisfiable check(Term formula, Precision precision);
  // Tries Abstract, and then Exact if that is needed.
  Satisfiable check(Term formula);
  bool isImpossible(Term formula) { return formula->isZero() || check(formula) == Satisfiable::No; }

  // These read the model of the last check that gave Yes.
  llvm::APInt valueOf(Term term);
  bool holds(Term condition) {
    return condition->isConstant() ? !condition->isZero() : valueOf(condition) != 0;
  }

private:
  struct State;
  std::unique_ptr<State> state_;  // made on first use, because starting Z3 takes milliseconds
  std::uint64_t stepsLeft_ = 0;
};

}  // namespace saber::solver
