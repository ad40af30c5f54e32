// Supplies the machine code of the user's translation units to the worker processes that run it. A unit's
// bitcode is compiled when a worker first asks for it, and the object file is cached in the workspace.
#pragma once

#include <mutex>
#include <vector>

#include "driver/compilers.h"
#include "driver/tiers.h"
#include "store/workspace.h"

namespace saber::driver {

// The key under which the workspace caches a unit's object file.
Hash objectKey(const store::Workspace& workspace, const Unit& unit, ir::Tier tier);

class ObjectFiles {
public:
  ObjectFiles(const Program& program, store::Workspace& workspace)
      : tiers(program.unitCount()),
        program_(program),
        workspace_(workspace),
        compiling_(program.unitCount()) {}

  // Safe to call from several threads; a unit is compiled once.
  evidence::ObjectFile of(UnitId unit);

  // Ends the idle compiler processes. It must not be called while `of` runs.
  void stopCompilers() { compilers_.stopIdle(); }

  Tiers tiers;

private:
  evidence::ObjectFile of(const Unit& unit, ir::Tier tier);

  const Program& program_;
  store::Workspace& workspace_;
  std::vector<std::mutex> compiling_;
  Compilers compilers_;
};

}  // namespace saber::driver
