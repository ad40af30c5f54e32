// The operations on floating-point numbers that only look at their bits: comparisons, signs and classes. They
// are cheap for Z3, and stay exact when real arithmetic is treated as uninterpreted.
#pragma once

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/FloatingPointMode.h>

#include "solver/terms/term.h"

namespace saber::solver {

// Throws Refusal unless the width is that of `float` or `double`.
const llvm::fltSemantics& formatOf(unsigned width);

// The one NaN that arithmetic gives in a formula.
llvm::APInt computedNan(unsigned width);

Term magnitudeOf(Term real);
Term withSign(Term real, Term sign);
Term isNan(Term real);
Term isInClass(Term real, llvm::FPClassTest classes);

// As in C: both are false for a NaN, and the two zeros are equal.
Term realEqual(Term left, Term right);
Term realLess(Term left, Term right);

}  // namespace saber::solver
