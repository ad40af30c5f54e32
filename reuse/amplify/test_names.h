// Chooses readable GoogleTest names for generated tests. The suite is named after the function under test,
// and the test after the condition of the branch that it takes.
#pragma once

#include "reuse/amplify/branches.h"

namespace saber::reuse {

// For example, "StackPopPinned" for `Stack::pop`.
std::string suiteNameFor(const Function& function);

// For example, "WhenSizeBelow4" for the branch on which `size < 4` is true.
std::string testNameFor(const BranchState& branch);

}  // namespace saber::reuse
