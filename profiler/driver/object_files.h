// Compiles units for the JIT when a worker first asks for them, and keeps the objects in the workspace.
#pragma once

#include <mutex>
#include <vector>

#include "profiler/protocol/messages.h"
#include "store/workspace.h"

namespace saber::profiler {

class ObjectFiles {
public:
  ObjectFiles(const Program& program, store::Workspace& workspace)
      : program_(program), workspace_(workspace), compiling_(program.unitCount()) {}

  // Safe to call from several threads; a unit is compiled once.
  ObjectFile of(UnitId unit);

private:
  ObjectFile compile(const Unit& unit) const;

  const Program& program_;
  store::Workspace& workspace_;
  std::vector<std::mutex> compiling_;
};

}  // namespace saber::profiler
