// Compiles units for the JIT when a worker first asks for them, and keeps the objects in the workspace.
#pragma once

#include <mutex>
#include <vector>

#include "profiler/driver/compilers.h"
#include "profiler/driver/tiers.h"
#include "store/workspace.h"

namespace saber::profiler {

class ObjectFiles {
public:
  ObjectFiles(const Program& program, store::Workspace& workspace)
      : tiers(program.unitCount()),
        program_(program),
        workspace_(workspace),
        compiling_(program.unitCount()) {}

  // Safe to call from several threads; a unit is compiled once.
  ObjectFile of(UnitId unit);

  // Not while `of` runs.
  void rest() { compilers_.dismiss(); }

  Tiers tiers;

private:
  ObjectFile of(const Unit& unit, ir::Tier tier);

  const Program& program_;
  store::Workspace& workspace_;
  std::vector<std::mutex> compiling_;
  Compilers compilers_;
};

}  // namespace saber::profiler
