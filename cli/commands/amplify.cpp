#include <algorithm>

#include "analysis/function_lookup.h"
#include "cli/commands/analysis.h"
#include "cli/commands/sharing.h"
#include "cli/commands/writing.h"
#include "cli/output.h"
#include "core/error.h"
#include "report/reuse/reports.h"
#include "report/wording/reasons.h"
#include "reuse/writing/test_validator.h"

namespace saber::cli {
namespace {

void checkUsage(const Arguments& arguments) {
  if (arguments.operands.empty() == arguments.test.empty())
    throw InputError("give either a FUNCTION or --test");
  if (!arguments.test.empty() && (!arguments.branch.empty() || !arguments.graph.empty()))
    throw InputError("--branch and --graph apply to a FUNCTION, not to --test");
  if (!arguments.test.empty() && arguments.output.empty())
    throw InputError("name a file for the tests with -o");
  if (!arguments.branch.empty() && arguments.operands.size() > 1)
    throw InputError("--branch is of one function; name only that");
  if (!arguments.graph.empty()) report::checkGraphFile(arguments.graph);
  checkOutput(arguments.graph);
  checkNewFile(arguments.output, arguments);
  if (!arguments.output.empty()) reuse::checkThatTestsCanRun();
}

std::string whyNoTest(const reuse::FunctionBranches& function) {
  for (const reuse::BranchState& branch : function.branches) {
    if (branch.whyNot) return report::describe(branch.whyNot);
  }
  return function.whyNone ? report::describe(function.whyNone) : "no call of it completed";
}

ExitStatus amplifyTest(const Program& program, store::Workspace& workspace, const Arguments& arguments,
                       const report::TextStyle& style) {
  const reuse::Derived derived = reuse::amplifyTest(
      program, workspace,
      {arguments.test, arguments.output, arguments.framework, {arguments.jobs, arguments.seed}});
  if (!derived.tests.empty()) writeOutput(arguments.output, derived.file.text);
  writeOutput({}, arguments.format == Format::Json ? report::derivationJson(derived)
                                                   : report::derivationText(derived, style));
  if (!derived.tests.empty()) return ExitStatus::Success;
  note("saber: no test from " + derived.original + ": " + report::describe(derived.whyNone));
  return ExitStatus::GateTripped;
}

ExitStatus amplify(const Arguments& arguments) {
  const report::TextStyle style = textStyle(toStdout(arguments));
  checkUsage(arguments);
  reuse::AmplifyRequest request{.output = arguments.output, .framework = arguments.framework};
  if (!arguments.branch.empty()) request.branch.emplace(arguments.branch);
  store::Workspace workspace = openWorkspace(arguments, store::Opening::MustExist);
  const Program program = currentProgram(workspace, arguments).program;
  if (!arguments.test.empty()) return amplifyTest(program, workspace, arguments, style);
  for (const std::string& name : arguments.operands) {
    const FunctionId id = analysis::findFunction(program, name);
    if (std::ranges::count(request.functions, id) == 0) request.functions.push_back(id);
  }

  request.options = driverOptions(program, arguments);
  const reuse::Amplified amplified = reuse::amplify(program, workspace, request);
  if (!amplified.file.tests.empty()) writeOutput(arguments.output, amplified.file.text);
  if (!arguments.graph.empty())
    writeOutput(arguments.graph, report::controlFlowGraph(amplified, arguments.graph));
  writeOutput({}, arguments.format == Format::Json ? report::amplificationJson(amplified)
                                                   : report::amplificationText(amplified, style));
  if (arguments.output.empty() || !amplified.file.tests.empty()) return ExitStatus::Success;
  for (const reuse::FunctionBranches& function : amplified.functions)
    note("saber: no test for " + function.name + ": " + whyNoTest(function));
  return ExitStatus::GateTripped;
}

const Registration kAmplify({
    .name = "amplify",
    .group = CommandGroup::Analysis,
    .usage = "[FUNCTION...]",
    .summary = "Write tests for the branches that no test covers.",
    .details =
        "The tests go to the output file, and pin what the code does today. Without one, the branches are\n"
        "only listed. Each test is compiled, and run under the sanitizers, before it is written.",
    .examples = {{"saber amplify parse --graph parse.svg", "See which branches the recorded tests cover."},
                 {"saber amplify parse --branch 42:false -o parse_test.cpp", "Get a test for one of them."},
                 {"saber amplify Cache::find Cache::erase -o cache_test.cpp",
                  "Get tests for all that are uncovered."},
                 {"saber amplify --test Cache.Evicts -o more_test.cpp",
                  "Vary a test, and keep what adds coverage."}},
    .options = {Option::Branch, Option::Test, Option::Graph, Option::Framework, Option::Force,
                Option::Workspace, Option::Format, Option::Output, Option::Jobs, Option::Cache, Option::Seed,
                Option::Factories, Option::Samples},
    .operands = {0, kAnyNumber},
    .run = amplify,
});

}  // namespace
}  // namespace saber::cli
