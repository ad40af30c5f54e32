// Names the addresses of the program's own functions and globals as blocks of assumed memory, in a way that
// is the same in every worker.
#pragma once

#include <optional>
#include <unordered_map>

#include "core/value.h"
#include "evidence/input_hints.h"
#include "profiler/jit/loader.h"

namespace saber::profiler::assumed {

class ProgramAddresses {
public:
  ProgramAddresses(const Program& program, jit::Loader& loader, evidence::Comparing comparing)
      : program_(program), loader_(loader), comparing_(comparing) {}

  const Program& program() const { return program_; }
  const jit::LoadedSymbol* symbolAround(const void* address) const { return loader_.symbolAround(address); }

  // Globals of one name have one block, so that copies of a function in two code bases see the same values.
  // So have constants with the same contents.
  std::uint32_t blockOf(const jit::LoadedSymbol& symbol) const;
  static std::uint32_t blockNamed(std::string_view name);

  // What a pointer to the function is compared by: its code, or its name if revisions are compared.
  Hash identityOf(FunctionId function) const;

  // If several code bases define a block, the next two use the definition in that of this function.
  void prefer(FunctionId subject) { preferred_ = &program_.codeBase(subject); }
  // Loads the file that defines such a block, which ends the call in progress.
  void load(std::uint32_t block);
  // Returns null unless `load` was called for the block. An offset that would leave a global, or enter a
  // function, is ignored.
  std::byte* addressIn(std::uint32_t block, std::int32_t offset) const;

private:
  using Symbol = std::variant<FunctionId, GlobalId>;
  // One code base's definition of a block.
  struct Candidate {
    Symbol symbol;
    const CodeBase* codeBase = nullptr;
    std::optional<std::span<std::byte>> memory;  // set once it is loaded
  };

  std::uint32_t blockOf(Symbol symbol) const;

  const Program& program_;
  jit::Loader& loader_;
  evidence::Comparing comparing_;
  const CodeBase* preferred_ = nullptr;
  std::unordered_map<std::uint32_t, std::vector<Candidate>> candidates_;
};

}  // namespace saber::profiler::assumed
