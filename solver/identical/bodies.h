// Compares the bodies of two functions. They are the same if their blocks can be paired so that each pair has
// the same effects in the same order, on the same values. Within a block, the order of computations, loads
// and checks does not matter, as long as they stay between the same effects.
#pragma once

#include "solver/identical/matcher.h"

namespace saber::solver {

// Every way to fail must already be an explicit check in both functions (see NormalForms::checked). `matcher`
// compares the callees and constants.
bool sameBody(const llvm::Function& one, const llvm::Function& other, const ArgumentMap& arguments,
              Matcher& matcher);

// Where the block is in its function, counting from 0.
std::ptrdiff_t positionOf(const llvm::BasicBlock& block);

}  // namespace saber::solver
