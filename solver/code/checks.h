// Rewrites a function so that every way in which it can fail is a marker (see markers.h). Afterwards it has
// no undefined behaviour that a pass could use to erase a difference.
#pragma once

#include <llvm/IR/InstrTypes.h>

#include "solver/code/modules.h"

namespace saber::solver {

// Functions such as `sin` and `log` have no effect besides setting errno, which saber compares only in code
// that uses it.
enum class Errno : std::uint8_t { Ignored, Compared };

// The function must be as clang emitted it. It loses its debug information.
void insertChecks(llvm::Function& function, Modules& modules, Errno errnoUse);

// Removes the checks that cannot fail.
void removeNeedlessChecks(llvm::Function& function);

// False for a function that has inline assembly, setjmp, computed gotos, or vector arithmetic that can fail.
// The checks do not cover these, so no pass may run on it.
bool isFullyChecked(const llvm::Function& function);

// Whether the call only computes a value from its arguments.
bool isPureCall(const llvm::CallBase& call);

}  // namespace saber::solver
