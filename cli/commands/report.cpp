#include "cli/commands/analysis.h"
#include "report/saved.h"
#include "report/sources.h"

namespace saber::cli {
namespace {

ExitStatus renderAgain(const Arguments& arguments) {
  checkFormatOptions(arguments);
  const store::Workspace workspace(arguments.workspace, store::Opening::ReadOnly);
  similarity::Result result = report::savedResult(workspace);
  report::checkFreshness(result);
  return present(result, rendered(result, arguments), arguments);
}

const Registration kReport({
    .name = "report",
    .stage = Stage::Analysis,
    .summary = "Show the last result of `detect` again, without running anything.",
    .examples = {{"saber report --verbose", "Read it with nothing left out."},
                 {"saber report --format html -o clones.html", "Review it in a browser."},
                 {"saber report --format sarif -o clones.sarif", "Hand it to code scanning."},
                 {"saber report --format json -o clones.json", "Keep it for a script."}},
    .options = {Option::Workspace, Option::Format, Option::Output, Option::Verbose},
    .lastFormat = Format::Sarif,
    .run = renderAgain,
});

}  // namespace
}  // namespace saber::cli
