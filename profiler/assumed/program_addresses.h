// Names the addresses of the program's own functions and globals as blocks of assumed memory, in a way that
// is the same in every worker.
#pragma once

#include <optional>
#include <unordered_map>

#include "core/value.h"
#include "profiler/jit/loader.h"

namespace saber::profiler::assumed {

class ProgramAddresses {
public:
  ProgramAddresses(const Program& program, jit::Loader& loader) : program_(program), loader_(loader) {}

  const Program& program() const { return program_; }
  const jit::LoadedSymbol* symbolAround(const void* address) const { return loader_.symbolAround(address); }

  // Globals of one name have one block, so that copies of a function in two code bases see the same values.
  // So have constants with the same contents.
  std::uint32_t blockOf(const jit::LoadedSymbol& symbol) const;
  static std::uint32_t blockNamed(std::string_view name);

  // Loads the file that defines such a block, which ends the call in progress.
  void load(std::uint32_t block);
  // Returns null unless `load` was called for the block. An offset that would leave a global, or enter a
  // function, is ignored.
  std::byte* addressIn(std::uint32_t block, std::int32_t offset) const;

private:
  using Symbol = std::variant<FunctionId, GlobalId>;

  std::uint32_t blockOf(Symbol symbol) const;

  const Program& program_;
  jit::Loader& loader_;
  std::unordered_map<std::uint32_t, Symbol> symbols_;
  std::unordered_map<std::uint32_t, std::span<std::byte>> loaded_;
};

}  // namespace saber::profiler::assumed
