#include "analysis/diff/diff.h"

#include "cli/commands/analysis.h"
#include "cli/commands/diff_output.h"
#include "cli/commands/sharing.h"
#include "cli/commands/writing.h"
#include "cli/output.h"
#include "core/error.h"
#include "core/lines.h"
#include "driver/function_queries.h"
#include "instrument/revisions/index_revisions.h"
#include "report/diff/make_document.h"
#include "report/diff/saved.h"
#include "report/reuse/reports.h"
#include "store/sources.h"

namespace saber::cli {
namespace {

namespace fs = std::filesystem;

void checkUsage(const Arguments& arguments, const instrument::RevisionPair& revisions) {
  checkFormatOptions(arguments);
  if (arguments.sharing.shard && arguments.sharing.shard->stage == store::Stage::Study)
    throw InputError("`diff` has no stage study; its stage compare also studies the edited functions");
  if (arguments.regressionTests.empty() || arguments.sharing.shard) return;
  if (revisions.sides[diff::kNew].folder != revisions.home()) {
    throw InputError(
        "--tests compiles the tests against your files, so NEW must be the working tree, or both revisions "
        "must be folders; check NEW out");
  }
  checkNewFile(arguments.regressionTests, arguments);
  reuse::checkThatTestsCanRun();
}

// The report may be in any format, so what became of the tests goes to stderr.
void writeTests(driver::Driver& driver, reuse::Sources sources, const diff::Result& result,
                const Arguments& arguments) {
  const reuse::RegressionTests tests = reuse::writeRegressionTests(
      driver, sources, result.changes, arguments.regressionTests, arguments.framework);
  if (!tests.file.tests.empty()) writeOutput(arguments.regressionTests, tests.file.text);
  const std::string text = report::regressionTestsText(sources.program, tests, textStyle(arguments));
  for (const std::string_view line : splitLines(text)) note(line);
}

void compareRevisions(instrument::IndexedRevisions indexed, store::Workspace& workspace,
                      const Arguments& arguments, report::DiffDocument& document) {
  const Program program(std::move(indexed.codeBases));
  const diff::TextOfRevision textOf = [&](evidence::SideIndex side, const std::string& file) {
    return store::presentSource(indexed.folders[side] / fs::path(file).lexically_relative(document.project))
        .value_or("");
  };
  const auto sideOf = [&](const CodeBase& codeBase) { return &codeBase - program.codeBases().data(); };
  const scope::Scope scope = scope::scopeOfRevisions(
      program,
      [&](const CodeBase& codeBase, const std::string& file) { return textOf(sideOf(codeBase), file); },
      arguments.scope);

  driver::Driver driver(program, workspace, optionsForRevisions(program, arguments));
  const diff::Result result = diff::findChanges(
      driver,
      {textOf, [&](FunctionId id) { return driver::lineTableOf(program, workspace, id); }, scope.exclusions});
  if (arguments.sharing.shard) return;
  if (!arguments.regressionTests.empty() && !host::wasInterrupted())
    writeTests(driver, {program, workspace, std::move(indexed.flags)}, result, arguments);
  report::addChanges(document, program, result, textOf);
  for (const auto& [codeBase, failure] : scope.failedFiles)
    report::addFailedFile(document, sideOf(*codeBase), *failure);
  if (document.changes.empty() && result.leftOut == 0) {
    document.notes.emplace_back(
        "Sources were edited, but only in comments, in formatting, or in code that these flags do not "
        "compile");
  }
}

ExitStatus checkRevisions(store::Workspace& workspace, const instrument::RevisionPair& revisions,
                          const Arguments& arguments) {
  const std::optional<store::Shard>& shard = arguments.sharing.shard;
  instrument::IndexedRevisions indexed = instrument::indexRevisions(
      workspace, revisions, {arguments.buildFolder, arguments.afterDashes}, arguments.jobs);
  if (shard && shard->stage == store::Stage::Index) return shardStatus();

  report::DiffDocument document{{revisions.sides[diff::kOld].label, revisions.sides[diff::kNew].label},
                                revisions.home()};
  host::deferInterrupt();
  if (!indexed.codeBases.empty()) compareRevisions(std::move(indexed), workspace, arguments, document);
  if (shard) return shardStatus();
  report::saveDiff(workspace, document);
  writeDiff(document, arguments);
  if (host::wasInterrupted()) return ExitStatus::Interrupted;
  if (document.count(diff::Status::Changed) > 0) return ExitStatus::GateTripped;
  return document.count(diff::Status::Unchecked) > 0 ? ExitStatus::Unchecked : ExitStatus::Success;
}

ExitStatus runDiff(const Arguments& arguments) {
  const instrument::RevisionPair revisions = instrument::resolveRevisions(arguments.operands);
  checkUsage(arguments, revisions);
  constexpr store::Stage kStages[] = {store::Stage::Index, store::Stage::Compare};
  return runInStages(arguments, store::Opening::CreateIfMissing, kStages, [&](store::Workspace& workspace) {
    return checkRevisions(workspace, revisions, arguments);
  });
}

const Registration kDiff({
    .name = "diff",
    .group = CommandGroup::Analysis,
    .usage = "[OLD [NEW]] [-- FLAGS...]",
    .summary = "Say which functions an edit makes behave differently.",
    .details =
        "OLD and NEW are Git revisions or folders. The defaults are HEAD and the working tree, and A...B\n"
        "starts at their merge base. Your files, index and stash are never changed. The status is 1 if a\n"
        "function has changed, else 4 if one could not be checked, else 0.",
    .examples = {{"saber diff", "Check what you have not committed yet."},
                 {"saber diff main... -p build --format markdown", "Check a branch, for its pull request."},
                 {"saber diff v1.2 --tests changes_test.cpp",
                  "Write a test for each difference since a release."}},
    .options = {Option::BuildFolder, Option::Tests,     Option::Framework,    Option::Force,
                Option::Include,     Option::Exclude,   Option::With,         Option::Workspace,
                Option::Format,      Option::Output,    Option::Verbose,      Option::Jobs,
                Option::Seed,        Option::Factories, Option::Samples,      Option::TimeLimit,
                Option::MemoryLimit, Option::Cache,     Option::PrivateCache, Option::Slurm,
                Option::Shard},
    .lastFormat = Format::Markdown,
    .operands = {0, 2},
    .afterDashes = AfterDashes::Optional,
    .run = runDiff,
});

}  // namespace
}  // namespace saber::cli
