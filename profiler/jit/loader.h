// Loads the user's compiled code into the worker (the sandboxed process that runs it), and returns the
// addresses of its functions and globals. Each object file (a unit) is linked with a JIT when it is first
// needed, together with the files that it depends on.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "core/function_ref.h"
#include "core/program.h"
#include "runtime/abi.h"

namespace saber::profiler::jit {

// One of the user's functions or globals, as it lies in the worker's memory.
struct LoadedSymbol {
  std::span<std::byte> memory;  // for a function, only its first byte
  std::variant<FunctionId, GlobalId> id;
};

class Loader {
public:
  // Returns the contents of a unit's object file, or throws Unsupported.
  using Fetch = std::function<std::string(UnitId)>;

  // The guards must already be installed. The process may be confined to its sandbox as soon as this returns.
  Loader(const Program& program, Fetch fetch);
  ~Loader();

  // Loads the unit and those that it imports from, and runs their static initialisers under the guards, once.
  // That ends the call in progress, as guards::begin does. An initialiser that fails leaves the rest usable.
  // Throws Unsupported if the unit cannot be compiled or linked.
  const abi::UnitTable& load(UnitId unit);

  const abi::FunctionEntry& function(Definition at) { return load(at.unit).functions[at.index]; }
  void* address(GlobalId global) { return load(global.unit).globals[global.index]; }

  // Returns the address that code in this unit gets for a symbol: its own definition, or the one that it
  // would import. Returns null if there is none.
  void* lookUp(UnitId from, const std::string& symbol);
  // Returns the function or global at an address, or null. It stays valid as long as the loader.
  const LoadedSymbol* symbolAround(const void* address) const;

  // From here on the units that earlier jobs loaded seem absent, until they are loaded again. Those with
  // static initialisers stay, since they may have handed out pointers to their globals.
  void beginJob();
  // Returns the units that `work` loads. A cache that outlives a job passes them to `loadAgain` in later
  // ones.
  std::vector<UnitId> unitsLoadedBy(FunctionRef<void()> work);
  // Makes loaded units present again. It runs no code, so it does not end the call in progress.
  void loadAgain(std::span<const UnitId> units);

private:
  class Session;
  std::unique_ptr<Session> session_;
};

}  // namespace saber::profiler::jit
