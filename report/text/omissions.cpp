#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "analysis/scope/kinds.h"
#include "core/text.h"
#include "report/outcome.h"
#include "report/text/sections.h"
#include "report/text/wording.h"

namespace saber::report {
namespace {

// What was left out must not push the findings off the screen.
constexpr std::size_t kReasonsShown = 8;
constexpr std::size_t kExamplesShown = 3;
constexpr std::size_t kFailuresShown = 8;

struct LeftOutKind {
  Exclusion exclusion;
  const char* title;
  const char* advice;
};

constexpr LeftOutKind kLeftOutKinds[] = {
    {Exclusion::Test, "tests", "--with tests takes them in"},
    {Exclusion::Generated, "generated", "--with generated takes them in"},
    {Exclusion::Vendored, "vendored", "--with vendored takes them in"},
    {Exclusion::Glob, "by a glob", "of --include, --exclude or the config"},
    {Exclusion::Silenced, "by a comment", "saber: ignore"},
    {Exclusion::Repeated, "repeated", "copies in another code base, or surplus instances of a template"},
};

// A compiler's message has several lines.
void writeLines(Page& page, unsigned depth, std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    page.line(depth, {std::string(line)});
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
}

void writeSkipReason(Page& page, const SkipReason& of, SkippedFunctions detail) {
  page.line(1, {{of.reason, Tone::Doubtful}, fmt::format(" ({})", withCommas(of.functions.size()))});
  if (detail == SkippedFunctions::Counted) return;
  std::vector<Row> rows;
  for (const FunctionEntry* function : page.firstOf(of.functions, kExamplesShown))
    rows.push_back({placeOf(page, *function), function->name});
  page.table(2, rows);
  page.more(2, of.functions.size(), kExamplesShown);
}

// Empty if some functions were not tried, because the share would then say nothing about them.
std::string reachText(const Document& result) {
  const evidence::Coverage branches = overallCoverage(result);
  if (branches.total == 0 || result.count(Status::Untried) > 0) return "";
  return fmt::format(" Reached {} of {} ({}).", withCommas(branches.covered),
                     counted(branches.total, "branch", "branches"), percentage(branches.share()));
}

}  // namespace

void writeSkipped(Page& page, const Document& result, SkippedFunctions detail) {
  std::vector<SkipReason> reasons = skipReasons(result);
  std::erase_if(reasons,
                [](const SkipReason& of) { return of.functions.front()->exclusion != Exclusion::None; });
  if (reasons.empty()) return;
  page.heading("Skipped functions");
  const std::span<const SkipReason> shown = page.firstOf(reasons, kReasonsShown);
  std::set<std::string_view> cures;
  for (const SkipReason& first : shown) {
    if (!cures.insert(first.cure).second) continue;
    if (cures.size() > 1) page.gap();
    for (const SkipReason& reason : shown) {
      if (reason.cure == first.cure) writeSkipReason(page, reason, detail);
    }
    if (!first.cure.empty()) page.line(1, {"What to do: ", first.cure, "."});
  }
  page.more(1, reasons.size(), kReasonsShown);
}

void writeLeftOut(Page& page, const Document& result) {
  bool isFirst = true;
  for (const auto& [exclusion, title, advice] : kLeftOutKinds) {
    std::size_t count = 0;
    std::set<std::string_view> files;
    std::vector<Row> rows;
    for (const FunctionEntry& function : result.functions) {
      if (function.exclusion != exclusion) continue;
      ++count;
      const bool isNextFile = files.insert(function.path).second;
      if (exclusion == Exclusion::Silenced) {
        rows.push_back({placeOf(page, function), function.name});
      } else if (isNextFile) {
        rows.push_back({whole({page.path(function.path), Tone::Faint})});
      }
    }
    if (count == 0) continue;
    if (std::exchange(isFirst, false)) page.heading("Left out");
    const std::string where = files.size() == 1 ? page.path(*files.begin()) : counted(files.size(), "file");
    page.line(1, {fmt::format("{}: {} in {} ", title, counted(count, "function"), where),
                  {fmt::format("({})", advice), Tone::Faint}});
    if (page.style().verbose) page.table(2, rows);
  }
}

void writeFailedFiles(Page& page, const Document& result) {
  if (failedFileCount(result) == 0) return;
  // Tests often lack their framework's headers, which must not bury the failures that matter.
  const bool showsAll = page.style().verbose || whyNothingAnalysed(result);
  const std::string here = page.style().directory / "";
  std::vector<FailedFile> failures;
  for (const CodeBaseEntry& codeBase : result.codeBases) {
    for (const auto& [file, reason] : codeBase.failures) {
      const std::filesystem::path path = std::filesystem::path(codeBase.root) / file;
      if (!showsAll && !scope::kindsOfPath(path, codeBase.root).empty()) continue;
      failures.push_back({page.path(path), reason.substr(reason.starts_with(here) ? here.size() : 0)});
    }
  }
  page.heading("Files that could not be indexed");
  for (const FailedFile& failure : page.firstOf(failures, kFailuresShown)) {
    page.line(1, {{failure.file, Tone::Doubtful}});
    writeLines(page, 2, failure.reason);
  }
  page.more(1, failures.size(), kFailuresShown);
  if (const std::size_t folded = failedFileCount(result) - failures.size()) {
    page.line(1, {{counted(folded, "file") + " of test, generated or vendored code (--verbose shows all)",
                   Tone::Faint}});
  }
}

void writeCounts(Page& page, const Document& result) {
  std::vector<std::string> counts;
  for (const Status status : {Status::Analysed, Status::Untried, Status::Trivial, Status::Skipped}) {
    const auto count = std::ranges::count_if(result.functions, [&](const FunctionEntry& function) {
      return function.status == status && function.exclusion == Exclusion::None;
    });
    if (count > 0) counts.push_back(fmt::format("{} {}", withCommas(count), nameOf(status)));
  }
  const auto takenIn = std::ranges::count(result.functions, Exclusion::None, &FunctionEntry::exclusion);
  if (const std::size_t leftOut = result.functions.size() - takenIn)
    counts.push_back(withCommas(leftOut) + " left out");
  const std::size_t failed = failedFileCount(result);
  page.line(0, {counted(result.functions.size(), "function"), counts.empty() ? "" : ": ", join(counts, ", "),
                ".", reachText(result),
                failed == 0 ? "" : fmt::format(" {} could not be indexed.", counted(failed, "file"))});
}

}  // namespace saber::report
