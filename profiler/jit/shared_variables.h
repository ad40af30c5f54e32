// An inline variable, or a static of an inline function, is defined by every file that uses it and must still
// be one variable. Unrelated files may use the same name for different things, so a file shares only with
// those that it imports from. The choice depends on the program alone, not on what has been loaded.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/program.h"

namespace saber::profiler {

class SharedVariables {
public:
  explicit SharedVariables(const Program& program) : program_(program), providers_(program.unitCount()) {}

  // The unit's weak variables and their guards for which another unit's copy is used.
  std::map<std::string, UnitId> borrowedBy(UnitId unit);

private:
  // The unit, and those that it imports from, directly or not.
  const std::vector<UnitId>& providersOf(UnitId unit);

  const Program& program_;
  std::vector<std::vector<UnitId>> providers_;
};

}  // namespace saber::profiler
