// Decides which copy of a weak variable the JIT uses. An inline variable, or a static variable of an inline
// function, is defined in every object file (unit) that uses it, but must be a single variable at run time.
// Unrelated files may use the same name for different things, so a file shares only with the files that it
// imports from. The choice depends only on the program, not on what has been loaded.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/program.h"

namespace saber::profiler::jit {

class SharedVariables {
public:
  explicit SharedVariables(const Program& program) : program_(program), providers_(program.unitCount()) {}

  // Returns the unit's weak variables, and their initialisation guards, for which another unit's copy is
  // used. Each is mapped to that unit.
  std::map<std::string, UnitId> borrowedBy(UnitId unit);

private:
  // Returns the unit and all units that it imports from, directly or indirectly.
  const std::vector<UnitId>& providersOf(UnitId unit);

  const Program& program_;
  std::vector<std::vector<UnitId>> providers_;
};

}  // namespace saber::profiler::jit
