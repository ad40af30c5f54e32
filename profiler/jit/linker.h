// Links objects with ORC, each in a JITDylib of its own, so that equal names in different files stay apart.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/program.h"

namespace saber::profiler {

struct Import {
  std::string symbol;
  bool isWeak = false;
};

class Linker {
public:
  // Gives an import's address, or null for a weak one that is missing. It may call `find`, also for the unit
  // that is being linked, and must not throw.
  using Resolve = std::function<void*(UnitId from, const Import& import)>;

  Linker(std::size_t unitCount, Resolve resolve);
  ~Linker();

  // Takes the object without linking it yet, and gives what it imports. `borrowed` are weak definitions to
  // import instead. Throws Unsupported.
  std::vector<Import> add(UnitId unit, const std::string& object, std::span<const std::string> borrowed);

  // Links a unit that was added, if need be. Null if it does not define the symbol or cannot be linked.
  void* find(UnitId unit, const std::string& symbol);
  // The same for a symbol that must be ready for use. Throws Unsupported.
  void* require(UnitId unit, const std::string& symbol);

private:
  class Orc;
  std::unique_ptr<Orc> orc_;
};

}  // namespace saber::profiler
