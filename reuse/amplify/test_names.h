// Puts functions and conditions into words.
#pragma once

#include "reuse/amplify/branches.h"

namespace saber::reuse {

// "StackPopPinned".
std::string suiteNameFor(const Function& function);

// "WhenSizeBelow4".
std::string testNameFor(const BranchState& branch);

}  // namespace saber::reuse
