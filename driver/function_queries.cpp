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

ir::LineTable lineTableOf(const Program& program, store::Workspace& workspace, FunctionId id) {
  const Hash key =
      hashText("lines", hashText(program.function(id).symbol,
                                 workspace.bitcodeDigest(program.unit(program.home(id).unit).digest)));
  std::optional<std::string> answer =
      workspace.cached(store::CacheKind::Description, key, store::CacheScope::Shared);
  try {
    if (!answer)
      workspace.cache(store::CacheKind::Description, key,
                      answer.emplace(askAbout("lines", program, workspace, id)), store::CacheScope::Shared);
  } catch (const std::runtime_error&) {
    return {};
  }
  return wire::decode<ir::LineTable>(*answer);
}

}  // namespace saber::driver
