#include "cli/commands/analysis.h"

#include <fmt/core.h>
#include <unistd.h>

#include "analysis/factories.h"
#include "cli/output.h"
#include "cli/samples.h"
#include "core/error.h"
#include "host/terminal.h"
#include "report/html.h"
#include "report/json.h"
#include "report/outcome.h"
#include "report/sarif.h"
#include "report/xml.h"
#include "store/sources.h"

namespace saber::cli {

instrument::CurrentProgram currentProgram(store::Workspace& workspace, const Arguments& arguments,
                                          std::vector<instrument::Indexed> justIndexed) {
  instrument::CurrentProgram current = instrument::refresh(workspace, arguments.jobs, std::move(justIndexed));
  for (const std::string& text : current.notes) note("saber: note: " + text);
  if (current.program.codeBases().empty()) {
    throw InputError(fmt::format("the workspace {} holds no code; add some with `saber index PATH`",
                                 workspace.folder().string()));
  }
  return current;
}

similarity::TextOf keptTexts(const store::Workspace& workspace) {
  return [&](const CodeBase& codeBase, const std::string& file) {
    return store::keptSource(workspace, codeBase.name, file).value_or("");
  };
}

scope::Scope scopeOf(const instrument::CurrentProgram& current, const store::Workspace& workspace,
                     const Arguments& arguments) {
  scope::Scope scope = scope::scopeOf(current.program, {current.namedPaths, keptTexts(workspace)},
                                      arguments.scope, arguments.settings.subjects);
  for (const std::string& warning : scope.warnings) warn(warning);
  return scope;
}

driver::Options driverOptions(const Program& program, const Arguments& arguments) {
  analysis::Factories factories = analysis::findFactories(program, arguments.factories);
  Samples samples = readSamples(arguments.samples);
  for (const std::string& warning : factories.warnings) warn(warning);
  for (const std::string& warning : samples.warnings) warn(warning);
  return {.jobs = arguments.jobs,
          .seed = arguments.seed,
          .budget = arguments.budget,
          .hints = {std::move(factories.functions), std::move(samples.contents)}};
}

driver::Options optionsForRevisions(const Program& program, const Arguments& arguments) {
  driver::Options options = driverOptions(program, arguments);
  options.hints.comparing = evidence::Comparing::Revisions;
  return options;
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
  if (arguments.verbose && arguments.format != Format::Text)
    throw InputError("--verbose applies only to --format text; the other formats leave nothing out");
}

std::string rendered(const report::Document& result, const Arguments& arguments) {
  switch (arguments.format) {
    case Format::Json:
      return report::detectionJson(result);
    case Format::Xml:
      return report::detectionXml(result);
    case Format::Html:
      return report::detectionHtml(result);
    case Format::Sarif:
      return report::detectionSarif(result);
    case Format::Markdown:
      throw InputError("only a result of `diff` has --format markdown; choose another format");
    case Format::Text:
      break;
  }
  return report::detectionText(result, textStyle(arguments));
}

ExitStatus present(const report::Document& result, const std::string& text, const Arguments& arguments) {
  writeOutput(arguments.output, text);
  const auto failure = report::whyNothingAnalysed(result);
  if (!failure) return ExitStatus::Success;
  note("saber: error: " + *failure);
  return ExitStatus::NothingAnalysed;
}

}  // namespace saber::cli
