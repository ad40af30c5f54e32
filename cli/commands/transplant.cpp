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

std::string whyNoTest(const reuse::Transplanted& result) {
  return !result.rejections.empty() || result.skips.empty() ? "none of its donors' tests passes"
                                                            : report::describe(result.skips.front());
}

ExitStatus transplant(const Arguments& arguments) {
  const report::TextStyle style = textStyle(toStdout(arguments));
  const bool isOfAll = arguments.operands.empty();
  if (arguments.output.empty())
    throw InputError(isOfAll ? "name a folder for the tests with -o" : "name a file for the tests with -o");
  if (isOfAll) {
    checkOutputFolder(arguments.output);
  } else {
    checkNewFile(arguments.output, arguments);
  }
  reuse::checkThatTestsCanRun();
  store::Workspace workspace = openWorkspace(arguments, store::Opening::MustExist);
  const Program program = currentProgram(workspace, arguments).program;
  const std::vector<reuse::Transplanted> results =
      reuse::transplant(program, workspace,
                        {isOfAll ? "" : arguments.operands[0], arguments.output, arguments.framework,
                         driverOptions(program, arguments)},
                        [&](const std::filesystem::path& file) { checkNewFile(file, arguments); });

  bool hasWritten = false;
  for (const reuse::Transplanted& result : results) {
    if (result.file.tests.empty()) continue;
    writeOutput(result.file.path, result.file.text);
    hasWritten = true;
  }
  writeOutput({}, arguments.format == Format::Json ? report::transplantJson(results)
                                                   : report::transplantText(results, style));
  if (hasWritten) return ExitStatus::Success;
  for (const reuse::Transplanted& result : results)
    note("saber: no test for " + result.target + ": " + whyNoTest(result));
  if (results.empty()) note("saber: no test: nothing that is untested has a donor");
  return ExitStatus::GateTripped;
}

const Registration kTransplant({
    .name = "transplant",
    .group = CommandGroup::Analysis,
    .usage = "[FUNCTION_OR_CLASS]",
    .summary = "Rewrite the tests of similar code so that they test a function or class.",
    .details =
        "Each test is compiled and run. Those that pass go to the output file. Those that fail are shown\n"
        "with both values: each is a difference, and perhaps a bug. No expectation is ever changed.",
    .examples = {{"saber transplant Stack -o stack_test.cpp",
                  "Give a class the tests of the one most like it."},
                 {"saber transplant -o tests/new", "Do so for all that is untested, a file each."}},
    .options = {Option::Framework, Option::Force, Option::Workspace, Option::Format, Option::Output,
                Option::Jobs, Option::Cache, Option::Seed, Option::Factories, Option::Samples},
    .operands = {0, 1},
    .checksOutputItself = true,
    .run = transplant,
});

}  // namespace
}  // namespace saber::cli
