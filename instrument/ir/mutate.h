// Implements `saber-ir mutate`. mutation.h describes the result.
#pragma once

#include <vector>

#include "instrument/ir/mutation.h"

namespace llvm {
class Module;
}

namespace saber::ir {

// Adds mutants to the functions that are not in system headers. The module must be unoptimised, and have line
// tables.
std::vector<MutationSite> addMutants(llvm::Module& module, std::uint64_t firstSite);

}  // namespace saber::ir
