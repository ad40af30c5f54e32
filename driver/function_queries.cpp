#include "driver/function_queries.h"

#include <stdexcept>

#include "core/wire.h"
#include "host/files.h"
#include "host/installation.h"
#include "host/process.h"

namespace saber::driver {

std::string askAbout(const std::string& command, const Program& program, const store::Workspace& workspace,
                     FunctionId id) {
  const host::ScratchFolder scratch;
  host::writeFile(scratch / "unit.bc", workspace.bitcode(program.unit(program.home(id).unit).digest));
  const host::Finished finished = host::run({{host::installedPart("saber-ir"), command, scratch / "unit.bc",
                                              program.function(id).symbol, scratch / "answer"}});
  if (!finished.succeeded()) throw std::runtime_error("saber-ir: " + finished.errors);
  return host::readFile(scratch / "answer");
}

std::vector<bool> deadBranchesOf(const Program& program, store::Workspace& workspace, FunctionId id) {
  const Function& function = program.function(id);
  const Hash key = hashText("dead", hashText(function.symbol, program.unit(program.home(id).unit).digest));
  std::optional<std::string> answer = workspace.cached(store::CacheKind::Description, key);
  try {
    if (!answer)
      workspace.cache(store::CacheKind::Description, key,
                      answer.emplace(askAbout("dead", program, workspace, id)));
  } catch (const std::runtime_error&) {
    return std::vector<bool>(function.branches.size());  // nothing is proved
  }
  return wire::decode<std::vector<bool>>(*answer);
}

}  // namespace saber::driver
