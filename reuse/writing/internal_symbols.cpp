#include "reuse/writing/internal_symbols.h"

#include <fmt/core.h>

#include "core/error.h"
#include "host/process.h"

namespace saber::reuse {

std::string exposedSymbolOf(const Program& program, FunctionId id) {
  return fmt::format("{}.unit{}", program.function(id).symbol, indexOf(program.home(id).unit));
}

void exposeSymbol(const Program& program, FunctionId id, const std::filesystem::path& object) {
  const std::string exposed = exposedSymbolOf(program, id);
  const host::Finished finished = host::run(
      {.arguments = {"objcopy", fmt::format("--redefine-sym={}={}", program.function(id).symbol, exposed),
                     "--globalize-symbol=" + exposed, object}});
  if (!finished.succeeded())
    throw InputError(fmt::format("objcopy failed: {}; check that binutils is installed", finished.errors));
}

}  // namespace saber::reuse
