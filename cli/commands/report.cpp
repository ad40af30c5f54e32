#include "cli/commands/analysis.h"
#include "report/saved.h"

namespace saber::cli {
namespace {

ExitStatus renderAgain(const Arguments& arguments) {
  checkFormatOptions(arguments);
  const store::Workspace workspace(arguments.workspace, store::Opening::MustExist);
  return present(report::savedResult(workspace), arguments);
}

const Registration kReport({
    .name = "report",
    .stage = Stage::Analysis,
    .summary = "Show the last result of `detect` again, without running anything.",
    .examples = {{"saber report --verbose", "Read it with nothing left out."},
                 {"saber report --format json -o clones.json", "Keep it for a script."}},
    .options = {Option::Workspace, Option::Format, Option::Output, Option::Verbose},
    .run = renderAgain,
});

}  // namespace
}  // namespace saber::cli
