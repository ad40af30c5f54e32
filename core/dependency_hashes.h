// Hashes each function together with all the code and data that a call of it can use. Unlike Program::reach,
// this follows each unit's own copy of a header's function, whose callees may differ from those of other
// copies.
#pragma once

#include <vector>

#include "core/hash.h"

namespace saber {

class Program;

// Both are by FunctionId.
struct DependencyHashes {
  std::vector<Hash> complete;
  // Without the function's own name, and without library code that is not inline.
  std::vector<Hash> ofCodeAlone;
};

// The program must be able to resolve symbols.
DependencyHashes hashDependencies(const Program& program);

}  // namespace saber
