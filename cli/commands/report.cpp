#include <fmt/format.h>

#include <algorithm>

#include "cli/commands/analysis.h"
#include "cli/commands/diff_output.h"
#include "cli/output.h"
#include "report/diff/saved.h"
#include "report/saved.h"
#include "report/sources.h"

namespace saber::cli {
namespace {

// After a change of branch there may be hundreds.
constexpr std::size_t kStaleFilesNamed = 5;

void warnOfStaleFiles(const report::Document& result) {
  const auto stale = report::staleFiles(result);
  for (std::size_t index = 0; index < std::min(stale.size(), kStaleFilesNamed); ++index)
    warn(report::staleNote(result, stale[index]->path));
  if (stale.size() > kStaleFilesNamed)
    warn(fmt::format("and {} more; --format json lists them", stale.size() - kStaleFilesNamed));
  if (std::ranges::any_of(stale,
                          [](const auto* file) { return file->freshness != report::Freshness::Absent; }))
    note("saber: note: run `saber detect` to bring the result up to date");
}

ExitStatus renderAgain(const Arguments& arguments) {
  checkFormatOptions(arguments);
  const store::Workspace workspace(arguments.workspace, store::Opening::ReadOnly);
  if (const auto changes = report::savedDiff(workspace)) {
    writeDiff(*changes, arguments);
    return ExitStatus::Success;
  }
  report::Document result = report::savedResult(workspace);
  report::checkFreshness(result);
  warnOfStaleFiles(result);
  return present(result, rendered(result, arguments), arguments);
}

const Registration kReport({
    .name = "report",
    .group = CommandGroup::Analysis,
    .summary = "Show the last result of `detect` or `diff` again, without running anything.",
    .examples = {{"saber report --verbose", "Read it with nothing left out."},
                 {"saber report --format html -o clones.html", "Review it in a browser."},
                 {"saber report --format sarif -o clones.sarif", "Hand it to code scanning."},
                 {"saber report --format json -o clones.json", "Keep it for a script."}},
    .options = {Option::Workspace, Option::Format, Option::Output, Option::Verbose},
    .lastFormat = Format::Markdown,
    .workspaceUse = WorkspaceUse::OnlyReads,
    .run = renderAgain,
});

}  // namespace
}  // namespace saber::cli
