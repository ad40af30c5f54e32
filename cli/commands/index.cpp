#include "instrument/index/index.h"

#include "cli/command.h"
#include "cli/commands/index_summary.h"
#include "cli/commands/sharing.h"

namespace saber::cli {
namespace {

ExitStatus index(const Arguments& arguments) {
  const instrument::IndexRequest request{.name = arguments.name,
                                         .paths = {arguments.operands.begin(), arguments.operands.end()},
                                         .compileDatabase = arguments.buildFolder,
                                         .flags = arguments.afterDashes,
                                         .jobs = arguments.jobs};
  instrument::checkPaths(request);
  store::Workspace workspace = openWorkspace(arguments, store::Opening::CreateIfMissing);
  return summarise(instrument::index(workspace, request), arguments);
}

const Registration kIndex({
    .name = "index",
    .group = CommandGroup::Gathering,
    .usage = "[PATH...] [-- FLAGS...]",
    .summary = "Add a code base to the workspace, or refresh it.",
    .details =
        "PATH is a source file, a folder of sources (default: the current one), or an object, archive,\n"
        "library or program built with saber-cc. A folder needs no flags. With -p, PATHs choose among\n"
        "the files of the compile database. Only files that have changed are compiled again.",
    .examples = {{"saber index src", "Index a folder, finding its headers and its standard."},
                 {"saber index -p build", "Take files and flags from build/compile_commands.json."},
                 {"saber index --name vendor third_party -- -DNO_THREADS", "Name it, and add a flag."}},
    .options = {Option::Name, Option::BuildFolder, Option::Workspace, Option::Format, Option::Output,
                Option::Verbose, Option::Jobs, Option::Cache},
    .operands = {0, kAnyNumber},
    .afterDashes = AfterDashes::Optional,
    .run = index,
});

}  // namespace
}  // namespace saber::cli
