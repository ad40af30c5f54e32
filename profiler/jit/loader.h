// Links the objects of a program into the worker with ORC, each when it is first needed.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "core/program.h"
#include "runtime/abi.h"

namespace saber::profiler {

class Loader {
public:
  // Gives a unit's object file, or throws Unsupported.
  using Fetch = std::function<std::string(UnitId)>;

  // The guards must be installed. They may be confined as soon as this returns.
  Loader(const Program& program, Fetch fetch);
  ~Loader();

  // Loads the unit and those that it imports from, and runs their static initialisers under the guards, once.
  // That ends the call in progress, as guards::begin does. An initialiser that fails leaves the rest usable.
  // Throws Unsupported if the unit cannot be compiled or linked.
  const abi::UnitTable& load(UnitId unit);

  const abi::FunctionEntry& function(Definition at) { return load(at.unit).functions[at.index]; }
  void* address(GlobalId global) { return load(global.unit).globals[global.index]; }

  // What a symbol means to code of this unit: its own definition, or the one that it would import. Null if
  // none.
  void* lookUp(UnitId from, const std::string& symbol);

private:
  class Session;
  std::unique_ptr<Session> session_;
};

}  // namespace saber::profiler
