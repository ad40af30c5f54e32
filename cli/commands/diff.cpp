#include "analysis/diff/diff.h"

#include "cli/commands/analysis.h"
#include "cli/commands/diff_output.h"
#include "cli/output.h"
#include "driver/function_queries.h"
#include "instrument/revisions/index_revisions.h"
#include "report/diff/make_document.h"
#include "report/diff/saved.h"
#include "store/sources.h"

namespace saber::cli {
namespace {

namespace fs = std::filesystem;

// A factory's name stands for one function in each revision.
driver::Options optionsForRevisions(const Program& program, const Arguments& arguments) {
  driver::Options options = driverOptions(program, arguments);
  options.hints.comparing = evidence::Comparing::Revisions;
  return options;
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
  report::addChanges(document, program, result, textOf);
  for (const auto& [codeBase, failure] : scope.failedFiles)
    report::addFailedFile(document, sideOf(*codeBase), *failure);
  if (document.changes.empty() && result.leftOut == 0) {
    document.notes.emplace_back(
        "Sources were edited, but only in comments, in formatting, or in code that these flags do not "
        "compile");
  }
}

ExitStatus runDiff(const Arguments& arguments) {
  checkFormatOptions(arguments);
  const instrument::RevisionPair revisions = instrument::resolveRevisions(arguments.operands);
  store::Workspace workspace(arguments.workspace, store::Opening::CreateIfMissing);
  instrument::IndexedRevisions indexed = instrument::indexRevisions(
      workspace, revisions, {arguments.buildFolder, arguments.afterDashes}, arguments.jobs);

  report::DiffDocument document{{revisions.sides[diff::kOld].label, revisions.sides[diff::kNew].label},
                                revisions.home()};
  host::deferInterrupt();
  if (!indexed.codeBases.empty()) compareRevisions(std::move(indexed), workspace, arguments, document);
  report::saveDiff(workspace, document);
  writeDiff(document, arguments);
  if (host::wasInterrupted()) return ExitStatus::Interrupted;
  if (document.count(diff::Status::Changed) > 0) return ExitStatus::GateTripped;
  return document.count(diff::Status::Unchecked) > 0 ? ExitStatus::Unchecked : ExitStatus::Success;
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
                 {"saber diff v1.2 v1.3 --tests changes_test.cpp", "Write a test for each difference."}},
    .options = {Option::BuildFolder, Option::Tests, Option::Force, Option::Include, Option::Exclude,
                Option::With, Option::Workspace, Option::Format, Option::Output, Option::Verbose,
                Option::Jobs, Option::Seed, Option::Factories, Option::Samples, Option::TimeLimit,
                Option::MemoryLimit},
    .lastFormat = Format::Markdown,
    .operands = {0, 2},
    .afterDashes = AfterDashes::Optional,
    .run = runDiff,
});

}  // namespace
}  // namespace saber::cli
