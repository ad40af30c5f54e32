// Links the user's compiled object files into the running process with LLVM's ORC JIT. Each object file (a
// unit) gets its own JITDylib, so that equal symbol names in different files do not clash. The caller decides
// what each imported symbol resolves to.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/program.h"

namespace saber::profiler::jit {

struct Import {
  std::string symbol;
  bool isWeak = false;
};

class Linker {
public:
  // Returns an import's address, or null for a missing weak import. It may call `find`, even for the unit
  // that is being linked, and must not throw.
  using Resolve = std::function<void*(UnitId from, const Import& import)>;

  Linker(const Program& program, Resolve resolve);
  ~Linker();

  // Adds the object without linking it yet, and returns its imports. `borrowed` lists weak definitions that
  // it must import instead of using its own. Throws Unsupported.
  std::vector<Import> add(UnitId unit, const std::string& object, std::span<const std::string> borrowed);

  // Returns the address of a symbol, and links the unit first if needed. Returns null if the unit does not
  // define the symbol or cannot be linked.
  void* find(UnitId unit, const std::string& symbol);
  // Like `find`, but the symbol is fully linked and ready for use. Throws Unsupported on failure.
  void* require(UnitId unit, const std::string& symbol);

private:
  class Orc;
  std::unique_ptr<Orc> orc_;
};

}  // namespace saber::profiler::jit
