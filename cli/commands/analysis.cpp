#include "cli/commands/analysis.h"

#include <fmt/core.h>
#include <unistd.h>

#include "cli/output.h"
#include "core/error.h"
#include "host/files.h"
#include "host/terminal.h"
#include "report/json.h"
#include "report/outcome.h"
#include "similarity/scope/scope.h"
#include "store/named_paths.h"

namespace saber::cli {

Program programOf(const store::Workspace& workspace) {
  std::vector<CodeBase> codeBases = workspace.codeBases();
  if (codeBases.empty()) {
    throw InputError(fmt::format("the workspace {} holds no code; add some with `saber index PATH`",
                                 workspace.folder().string()));
  }
  return Program(std::move(codeBases));
}

std::vector<similarity::Exclusion> exclusionsOf(const Program& program, const store::Workspace& workspace,
                                                const Arguments& arguments) {
  const auto textOf = [&](const CodeBase&, const std::string& file) {
    return std::filesystem::is_regular_file(file) ? host::readFile(file) : "";
  };
  scope::Scope scope = scope::scopeOf(program, {store::namedPaths(workspace), textOf}, arguments.scope,
                                      arguments.settings.subjects);
  for (const std::string& warning : scope.warnings) warn(warning);
  return std::move(scope.exclusions);
}

report::TextStyle textStyle(const Arguments& arguments) {
  const bool toStdout = arguments.output.empty();
  return {.colour = takesColour(arguments.output),
          .verbose = arguments.verbose,
          .directory = std::filesystem::current_path(),
          .workspace = arguments.workspace == Arguments{}.workspace ? "" : arguments.workspace.string(),
          .width = toStdout ? host::terminalWidth(STDOUT_FILENO) : 0,
          .hyperlink = toStdout && takesColour({}) ? host::hyperlinkFormat(STDOUT_FILENO) : ""};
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
