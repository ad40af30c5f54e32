// The functions through which a test may get to another.
#pragma once

#include "reuse/writing/interface.h"

namespace saber::reuse {

class Callers {
public:
  Callers(const Program& program, const KnownTests& tests);

  // Of the function itself and its callers, those that a test can call, the nearest first. After them come
  // the ones that make an object on which a virtual call may get there.
  std::vector<profiler::Access> entriesTo(FunctionId function, const Interface& interface) const;

private:
  struct Edge {
    FunctionId caller;
    bool isByVtable;
  };

  std::vector<std::vector<Edge>> edges_;  // by callee
};

}  // namespace saber::reuse
