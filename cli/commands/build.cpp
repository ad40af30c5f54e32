#include "instrument/wrapper/build.h"

#include <fmt/core.h>

#include "cli/command.h"
#include "cli/commands/index_summary.h"
#include "cli/output.h"

namespace saber::cli {
namespace {

ExitStatus build(const Arguments& arguments) {
  store::Workspace workspace(arguments.workspace, store::Opening::CreateIfMissing);
  instrument::Built built = instrument::build(workspace, {.name = arguments.name,
                                                          .command = arguments.afterDashes,
                                                          .directory = std::filesystem::current_path(),
                                                          .jobs = arguments.jobs});
  if (built.status != 0) {
    note(fmt::format("saber: the build ended with status {}; what was indexed before is kept", built.status));
    return static_cast<ExitStatus>(built.status);
  }
  if (built.onlyConfigured) {
    note("saber: the command only tried the compiler; now run the build itself with `saber build`");
    return ExitStatus::Success;
  }
  const CodeBase& codeBase = built.indexed.codeBase;
  if (codeBase.units.empty() && codeBase.failures.empty()) {
    built.indexed.notes.emplace_back(
        "the build compiled nothing with saber-cc. If it was up to date, clean it first. If its folder was "
        "configured with another compiler, configure a new one under `saber build`. If its makefile sets CC, "
        "run `make CC=saber-cc CXX=saber-c++`");
  }
  return summarise(built.indexed, arguments);
}

const Registration kBuild({
    .name = "build",
    .group = CommandGroup::Gathering,
    .usage = "-- COMMAND...",
    .summary = "Run a build with saber's compilers, and index what it makes.",
    .details =
        "CC and CXX are set to saber-cc and saber-c++. Configure under `saber build` too, since most build\n"
        "systems choose their compiler then. A build that fails ends with its own status, and changes\n"
        "no code base.",
    .examples = {{"saber build -- make -j8", "Build and index a project whose makefile takes CC."},
                 {"saber build -- sh -c 'cmake -B out && cmake --build out'", "Configure and build."}},
    .options = {Option::Name, Option::Workspace, Option::Format, Option::Output, Option::Verbose,
                Option::Jobs},
    .afterDashes = AfterDashes::Required,
    .run = build,
});

}  // namespace
}  // namespace saber::cli
