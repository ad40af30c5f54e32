#include "profiler/assumed/program_addresses.h"

#include "core/qualified_names.h"
#include "generation/generator.h"

namespace saber::profiler::assumed {

std::uint32_t ProgramAddresses::blockNamed(std::string_view name) {
  return hashText(name) | generation::kFirstSymbolBlock;
}

std::uint32_t ProgramAddresses::blockOf(Symbol symbol) const {
  if (const auto* function = std::get_if<FunctionId>(&symbol))
    return program_.key(*function) | generation::kFirstSymbolBlock;
  const Global& global = program_.global(std::get<GlobalId>(symbol));

  if (global.isConstant && global.references.empty())
    return global.initialHash | generation::kFirstSymbolBlock;
  // The name of a function's variable starts with that of the function, on which nothing may depend.
  return blockNamed(global.scope == GlobalScope::Function ? lastPart(global.name)
                                                          : std::string_view(global.name));
}

std::uint32_t ProgramAddresses::blockOf(const jit::LoadedSymbol& symbol) const {
  return blockOf(symbol.id);
}

void ProgramAddresses::load(std::uint32_t block) {
  if (symbols_.empty()) {
    for (const FunctionId function : program_.functions()) symbols_.try_emplace(blockOf(function), function);
    for (std::uint32_t unit = 0; unit < program_.unitCount(); ++unit) {
      for (GlobalId global{UnitId{unit}, 0}; global.index < program_.unit(global.unit).globals.size();
           ++global.index)
        symbols_.try_emplace(blockOf(global), global);
    }
  }
  const auto found = symbols_.find(block);
  if (found == symbols_.end() || loaded_.contains(block)) return;
  const auto* function = std::get_if<FunctionId>(&found->second);
  const jit::LoadedSymbol* symbol =
      symbolAround(function ? loader_.function(program_.home(*function)).address
                            : loader_.address(std::get<GlobalId>(found->second)));
  loaded_[block] =
      symbol ? symbol->memory.first(function ? 0 : symbol->memory.size()) : std::span<std::byte>();
}

std::byte* ProgramAddresses::addressIn(std::uint32_t block, std::int32_t offset) const {
  const auto found = loaded_.find(block);
  if (found == loaded_.end()) return nullptr;
  const std::span<std::byte> memory = found->second;
  return memory.data() + (static_cast<std::size_t>(offset) <= memory.size() ? offset : 0);
}

}  // namespace saber::profiler::assumed
