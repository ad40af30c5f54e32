#include "analysis/detect.h"
#include "cli/commands/analysis.h"
#include "cli/commands/sharing.h"
#include "cli/output.h"
#include "report/json.h"
#include "report/make_document.h"
#include "report/xml.h"

namespace saber::cli {
namespace {

using namespace report;

Document listing(store::Workspace& workspace, const Arguments& arguments) {
  const instrument::CurrentProgram current = currentProgram(workspace, arguments);
  const Program& program = current.program;
  const auto exclusions = scopeOf(current, workspace, arguments).exclusions;
  if (arguments.noRun) return makeDocument(program, analysis::list(program, exclusions));
  driver::Driver driver(program, workspace, driverOptions(program, arguments));
  return makeDocument(program, analysis::studyAll(program, driver, exclusions));
}

ExitStatus list(const Arguments& arguments) {
  checkFormatOptions(arguments);
  store::Workspace workspace = openWorkspace(arguments, store::Opening::MustExist);
  const Document result = listing(workspace, arguments);
  writeOutput(arguments.output, arguments.format == Format::Json ? listingJson(result)
                                : arguments.format == Format::Xml
                                    ? listingXml(result)
                                    : listingText(result, textStyle(arguments)));
  return ExitStatus::Success;
}

const Registration kList({
    .name = "list",
    .group = CommandGroup::Analysis,
    .summary = "List every function with its complexity, and why it cannot be run if it cannot.",
    .details = "Each function is run on its own, to learn whether it can be and which branches are reached.\n"
               "The lines with a branch that no call took are listed. `detect` reuses those runs.",
    .examples = {{"saber list", "See what saber makes of the indexed code."},
                 {"saber list --no-run --verbose", "Look up a function's id, at once."}},
    .options = {Option::NoRun, Option::Include, Option::Exclude, Option::With, Option::Workspace,
                Option::Format, Option::Output, Option::Verbose, Option::Jobs, Option::Cache, Option::Seed,
                Option::Factories, Option::Samples},
    .lastFormat = Format::Xml,
    .run = list,
});

}  // namespace
}  // namespace saber::cli
