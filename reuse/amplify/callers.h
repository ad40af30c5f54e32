// A reverse call graph for test generation. A test cannot call a static or private function directly, so this
// finds the public functions through which a test may reach it.
#pragma once

#include "reuse/writing/testable_api.h"

namespace saber::reuse {

class Callers {
public:
  Callers(const Program& program, const KnownTests& tests);

  // Returns the function itself and its direct and indirect callers, as far as a test can call them, the
  // nearest first. After them come the functions that make an object on which a virtual call may reach it.
  std::vector<evidence::ApiFunction> entriesTo(FunctionId function, const TestableApi& interface) const;

private:
  struct Edge {
    FunctionId caller;
    bool isByVtable;
  };

  std::vector<std::vector<Edge>> edges_;  // by callee
};

}  // namespace saber::reuse
