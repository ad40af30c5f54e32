// The refactor use case: which simpler function can replace this one? It lists only clones that agree, handle
// all of the same inputs, and do not call the function that they would replace.
#pragma once

#include "analysis/policy.h"

namespace saber::analysis::refactor {

std::unique_ptr<Policy> makePolicy(const Query& query);

}  // namespace saber::analysis::refactor
