#include "cli/commands/analysis.h"

#include <fmt/core.h>

#include "cli/output.h"
#include "core/error.h"
#include "report/json.h"
#include "report/outcome.h"

namespace saber::cli {

Program programOf(const store::Workspace& workspace) {
  std::vector<CodeBase> codeBases = workspace.codeBases();
  if (codeBases.empty()) {
    throw InputError(fmt::format("the workspace {} holds no code; add some with `saber index PATH`",
                                 workspace.folder().string()));
  }
  return Program(std::move(codeBases));
}

report::TextStyle textStyle(const Arguments& arguments) {
  return {.colour = takesColour(arguments.output),
          .verbose = arguments.verbose,
          .directory = std::filesystem::current_path(),
          .workspace = arguments.workspace == Arguments{}.workspace ? "" : arguments.workspace.string()};
}

void checkFormatOptions(const Arguments& arguments) {
  if (arguments.verbose && arguments.format != Format::Text) {
    throw InputError("--verbose applies only to --format text; the other formats leave nothing out");
  }
}

ExitStatus present(const similarity::Result& result, const Arguments& arguments) {
  writeOutput(arguments.output, arguments.format == Format::Json
                                    ? report::detectionJson(result)
                                    : report::detectionText(result, textStyle(arguments)));
  const auto failure = report::whyNothingAnalysed(result);
  if (!failure) return ExitStatus::Success;
  note("saber: error: " + *failure);
  return ExitStatus::NothingAnalysed;
}

}  // namespace saber::cli
