// The rules by which a term is simplified as it is built. Each holds for all values of the operands.
#pragma once

#include "solver/terms/term.h"

namespace saber::solver {

// Returns a simpler term with the value of `node`, or no term. Its operands are already simplified.
Term simplify(const Node& node);

// Returns the value of an operation whose operands are all constant. Returns no term for the few cases that
// are left to Z3, such as division by zero.
Term foldConstants(const Node& node);

// A term as `base + offset`. A constant has no base.
struct Sum {
  Term base;
  llvm::APInt offset;
};
Sum asSum(Term term);

// How many of the lowest bits are zero for all values of the variables.
unsigned knownTrailingZeros(Term term);

}  // namespace saber::solver
