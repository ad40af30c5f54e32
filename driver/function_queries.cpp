#include "driver/function_queries.h"

#include <stdexcept>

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

}  // namespace saber::driver
