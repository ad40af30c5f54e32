#include "tests/support/compiled_file.h"

#include <stdexcept>

#include "core/wire.h"
#include "host/files.h"
#include "host/installation.h"
#include "host/process.h"
#include "tests/support/cache.h"
#include "tests/support/source_tree.h"

namespace saber::testing {
namespace {

void execute(std::vector<std::string> arguments) {
  const host::Finished finished = host::run({.arguments = std::move(arguments)});
  if (!finished.succeeded()) throw std::runtime_error(finished.errors);
}

CompiledFile compile(const std::filesystem::path& source) {
  const host::ScratchFolder scratch;
  const std::string ir = host::installedPart("saber-ir");
  const std::string bitcode = scratch / "pruned.bc";
  execute({"clang-19", "-c", "-emit-llvm", "-O0", "-g", "-fstandalone-debug", "-Xclang",
           "-disable-O0-optnone", "-w", source, "-o", scratch / "whole.bc"});
  execute({ir, "describe", scratch / "whole.bc", scratch / "unit", bitcode});
  execute({ir, "compile", bitcode, scratch / "quick.o"});
  execute({ir, "compile", bitcode, scratch / "optimised.o", "--optimise"});
  auto unit = wire::decode<Unit>(host::readFile(scratch / "unit"));
  unit.source = source;
  return {std::move(unit), host::readFile(scratch / "quick.o"), host::readFile(scratch / "optimised.o")};
}

}  // namespace

CompiledFile compileForWorker(const std::filesystem::path& source) {
  return wire::decode<CompiledFile>(
      cached(source, [&] { return wire::encode(compile(sourceTree() / source)); }));
}

}  // namespace saber::testing
