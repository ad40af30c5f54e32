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
      : tiers(program),
        program_(program),
        workspace_(workspace),
        compiling_(program.unitCount()),
        isNeeded_(program.unitCount()) {}

  // Safe to call from several threads; a unit is compiled once. Rather than wait for another thread to
  // compile it, this compiles units that the workers will ask for next.
  evidence::ObjectFile of(UnitId unit);

  // Ends the idle compiler processes. It must not be called while `of` runs.
  void stopCompilers() { compilers_.stopIdle(); }

  Tiers tiers;

private:
  evidence::ObjectFile of(const Unit& unit, ir::Tier tier);
  void noteNeeded(UnitId unit);
  // Returns false if no unit is waiting.
  bool compileAhead();

  const Program& program_;
  store::Workspace& workspace_;
  std::vector<std::mutex> compiling_;
  Compilers compilers_;
  std::mutex listing_;
  std::vector<bool> isNeeded_;
  std::vector<UnitId> ahead_;  // needed units that may not have been compiled yet
};

}  // namespace saber::driver
