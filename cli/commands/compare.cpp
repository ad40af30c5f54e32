#include <fmt/core.h>

#include "analysis/detect.h"
#include "analysis/function_lookup.h"
#include "cli/commands/analysis.h"
#include "cli/commands/sharing.h"
#include "cli/output.h"
#include "report/json.h"
#include "report/make_document.h"
#include "report/sources.h"
#include "report/xml.h"

namespace saber::cli {
namespace {

using namespace report;

std::string renderedPair(const Document& result, const Arguments& arguments) {
  const ShownClone& clone = result.clones.front();
  if (arguments.format == Format::Text) return pairText(result, clone, textStyle(arguments));
  if (arguments.format == Format::Json) return pairJson(result, clone);
  return arguments.format == Format::Xml ? pairXml(result, clone) : rendered(result, arguments);
}

// For --fail-on-change. As in `saber diff`, a caveat counts as a change.
ExitStatus gateStatusOf(const ShownClone& clone) {
  const auto& [first, second] = clone.evidence.sides;
  if (clone.judgement.verdict == Verdict::Differs || !first.caveats.empty() || !second.caveats.empty())
    return ExitStatus::GateTripped;
  return clone.judgement.agrees() ? ExitStatus::Success : ExitStatus::Unchecked;
}

ExitStatus compare(const Arguments& arguments) {
  checkFormatOptions(arguments);
  store::Workspace workspace = openWorkspace(arguments, store::Opening::MustExist);
  const Program program = currentProgram(workspace, arguments).program;
  const FunctionId subject = analysis::findFunction(program, arguments.operands[0]);
  const FunctionId candidate = analysis::findFunction(program, arguments.operands[1]);

  driver::Driver driver(program, workspace, driverOptions(program, arguments));
  Document result =
      makeDocument(program, analysis::compare(program, driver, subject, candidate, arguments.settings));
  if (result.clones.empty()) {
    for (const FunctionId id : {subject, candidate}) {
      const FunctionEntry& function = result.functions[indexOf(id)];
      if (function.status != Status::Skipped) continue;
      note(fmt::format("saber: error: {} cannot be run: {}\nWhat to do: {}.", function.name, function.reason,
                       function.cure));
    }
    return arguments.failOnChange ? ExitStatus::Unchecked : ExitStatus::NothingAnalysed;
  }
  addSources(result, workspace);
  writeOutput(arguments.output, renderedPair(result, arguments));
  return arguments.failOnChange ? gateStatusOf(result.clones.front()) : ExitStatus::Success;
}

const Registration kCompare({
    .name = "compare",
    .group = CommandGroup::Analysis,
    .usage = "A B",
    .summary = "Show all the evidence on one pair of functions.",
    .details = "A function is named by its qualified name, as CODEBASE:name, as FILE:LINE, or by its id.\n"
               "The search for a difference is longer than in `detect`.",
    .examples = {{"saber compare parse_int text::toNumber", "See whether they differ, and on what."},
                 {"saber compare app:trim vendor:trim", "Compare namesakes from two code bases."},
                 {"saber compare src/a.c:12 src/b.cpp:40 --format json", "Name them by place."}},
    .options = {Option::FailOnChange, Option::Weights, Option::RelevanceRatio, Option::Workspace,
                Option::Format, Option::Output, Option::Verbose, Option::Jobs, Option::Cache, Option::Seed,
                Option::Factories, Option::Samples},
    .lastFormat = Format::Sarif,
    .operands = {2, 2},
    .run = compare,
});

}  // namespace
}  // namespace saber::cli
