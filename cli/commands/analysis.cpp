#include "cli/commands/analysis.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "cli/output.h"
#include "core/error.h"
#include "host/terminal.h"
#include "report/html.h"
#include "report/json.h"
#include "report/outcome.h"
#include "report/sarif.h"
#include "report/sources.h"
#include "report/xml.h"
#include "similarity/scope/scope.h"
#include "store/named_paths.h"
#include "store/sources.h"

namespace saber::cli {
namespace {

// After a change of branch there may be hundreds.
constexpr std::size_t kStaleFilesNamed = 5;

}  // namespace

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
  // As it was indexed, so that its comments are on the lines that its functions were.
  const auto textOf = [&](const CodeBase& codeBase, const std::string& file) {
    return store::keptSource(workspace, codeBase.name, file).value_or("");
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

std::string rendered(const similarity::Result& result, const Arguments& arguments) {
  switch (arguments.format) {
    case Format::Json:
      return report::detectionJson(result);
    case Format::Xml:
      return report::detectionXml(result);
    case Format::Html:
      return report::detectionHtml(result);
    case Format::Sarif:
      return report::detectionSarif(result);
    case Format::Text:
      break;
  }
  return report::detectionText(result, textStyle(arguments));
}

void warnOfStaleFiles(const similarity::Result& result) {
  const auto stale = report::staleFiles(result);
  for (std::size_t index = 0; index < std::min(stale.size(), kStaleFilesNamed); ++index)
    warn(report::staleNote(result, stale[index]->path));
  if (stale.size() > kStaleFilesNamed)
    warn(fmt::format("and {} more; --format json lists them", stale.size() - kStaleFilesNamed));
  if (std::ranges::any_of(stale,
                          [](const auto* file) { return file->freshness != similarity::Freshness::Absent; }))
    note("saber: note: index the code again and run `saber detect` to bring the result up to date");
}

ExitStatus present(const similarity::Result& result, const std::string& text, const Arguments& arguments) {
  writeOutput(arguments.output, text);
  warnOfStaleFiles(result);
  const auto failure = report::whyNothingAnalysed(result);
  if (!failure) return ExitStatus::Success;
  note("saber: error: " + *failure);
  return ExitStatus::NothingAnalysed;
}

}  // namespace saber::cli
