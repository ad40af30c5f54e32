// Chooses readable names for generated tests. The suite is named after the function under test,
// and the test after its outcome and the condition of the branch that it takes.
#pragma once

#include "reuse/amplify/branches.h"

namespace saber::reuse {

// For example, "StackPopPinned" for `Stack::pop`.
std::string suiteNameFor(const Function& function);

// For example, "WhenSizeBelow4" for the branch on which `size < 4` is true.
std::string testNameFor(const BranchState& branch);

// For example, "ReturnsMinus1" or "Throws", if one of a test's statements expects that of a call of the
// function. Otherwise empty.
std::string outcomeNameFor(const Function& function, std::span<const std::string> statements);

}  // namespace saber::reuse
