#include "profiler/assumed/program_addresses.h"

#include <algorithm>

#include "core/qualified_names.h"
#include "generation/generator.h"

namespace saber::profiler::assumed {

std::uint32_t ProgramAddresses::blockNamed(std::string_view name) {
  return hashText(name) | generation::kFirstSymbolBlock;
}

std::uint32_t ProgramAddresses::blockOf(Symbol symbol) const {
  if (const auto* id = std::get_if<FunctionId>(&symbol)) {
    // Copies of a function in two code bases have one block, as globals do.
    const Hash name = hashText(program_.function(*id).symbol, identityOf(*id));
    return name | generation::kFirstSymbolBlock;
  }
  const Global& global = program_.global(std::get<GlobalId>(symbol));

  if (global.isConstant && global.references.empty())
    return global.initialHash | generation::kFirstSymbolBlock;
  if (global.scope != GlobalScope::Function) return blockNamed(global.name);
  // The name of a function's variable starts with that of the function, on which nothing may depend. No
  // caller can set it, so two that start with different values are different blocks, except in two revisions.
  const Hash initial = comparing_ == evidence::Comparing::Revisions ? 0 : global.initialHash;
  return hashText(lastPart(global.name), initial) | generation::kFirstSymbolBlock;
}

std::uint32_t ProgramAddresses::blockOf(const jit::LoadedSymbol& symbol) const {
  return blockOf(symbol.id);
}

Hash ProgramAddresses::identityOf(FunctionId id) const {
  const Function& function = program_.function(id);
  return comparing_ == evidence::Comparing::Revisions ? hashText(function.symbol) : function.codeHash;
}

void ProgramAddresses::load(std::uint32_t block) {
  if (candidates_.empty()) {
    const auto add = [&](Symbol symbol, const CodeBase& codeBase) {
      std::vector<Candidate>& candidates = candidates_[blockOf(symbol)];
      if (candidates.empty() || candidates.back().codeBase != &codeBase)
        candidates.push_back({symbol, &codeBase});
    };
    for (const FunctionId function : program_.functions()) add(function, program_.codeBase(function));
    for (std::uint32_t unit = 0; unit < program_.unitCount(); ++unit) {
      for (GlobalId global{UnitId{unit}, 0}; global.index < program_.unit(global.unit).globals.size();
           ++global.index)
        add(global, program_.codeBase(global.unit));
    }
  }
  for (Candidate& candidate : candidates_[block]) {
    const auto* function = std::get_if<FunctionId>(&candidate.symbol);
    const jit::LoadedSymbol* symbol =
        symbolAround(function ? loader_.function(program_.home(*function)).address
                              : loader_.address(std::get<GlobalId>(candidate.symbol)));
    candidate.memory =
        symbol ? symbol->memory.first(function ? 0 : symbol->memory.size()) : std::span<std::byte>();
  }
}

std::byte* ProgramAddresses::addressIn(std::uint32_t block, std::int32_t offset) const {
  const auto found = candidates_.find(block);
  if (found == candidates_.end() || found->second.empty()) return nullptr;
  const auto own = std::ranges::find(found->second, preferred_, &Candidate::codeBase);
  const auto& memory = (own == found->second.end() ? found->second.front() : *own).memory;
  return memory ? memory->data() + (static_cast<std::size_t>(offset) <= memory->size() ? offset : 0)
                : nullptr;
}

}  // namespace saber::profiler::assumed
