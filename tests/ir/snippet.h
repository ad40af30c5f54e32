// Takes a piece of source through clang and saber-ir.
#pragma once

#include <string>
#include <vector>

#include "core/unit.h"
#include "host/files.h"
#include "host/process.h"
#include "runtime/abi.h"

namespace saber::testing {

host::Finished runSaberIr(std::vector<std::string> arguments);

class Snippet {
public:
  // The file's name picks the language. Throws if a tool fails.
  Snippet(const std::string& file, const std::string& source, const std::vector<std::string>& flags = {});

  const Unit& unit() const { return unit_; }
  std::string bitcodeFile() const { return folder_ / "pruned.bc"; }
  std::string bitcode() const { return host::readFile(bitcodeFile()); }
  std::size_t indexOf(const std::string& name) const;
  const Function& operator[](const std::string& name) const { return unit_.functions[indexOf(name)]; }
  const Global& global(const std::string& name) const;
  const Type& parameterType(const std::string& name, std::size_t index) const;

  // Compiles it, loads it against the fake runtime and runs its initialisers.
  const abi::UnitTable& load(bool optimise) const;

private:
  host::ScratchFolder folder_;
  Unit unit_;
};

}  // namespace saber::testing
