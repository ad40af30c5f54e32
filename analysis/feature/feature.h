// The feature use case of `saber detect`: where have these functions, or this class, been implemented before?
// Its policy lists clones in other code bases first, and ranks the files and classes that hold the clones.
#pragma once

#include "analysis/policy.h"

namespace saber::analysis::feature {

std::unique_ptr<Policy> makePolicy(const Query& query);

}  // namespace saber::analysis::feature
