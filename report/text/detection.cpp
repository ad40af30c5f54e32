#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "core/text.h"
#include "report/findings.h"
#include "report/outcome.h"
#include "report/text.h"
#include "report/text/sections.h"

namespace saber::report {
namespace {

// How to name the function in a command: by its name if a shell and saber both accept that unchanged, and
// otherwise by its id.
std::string handleOf(const Document& result, FunctionId index) {
  const FunctionEntry& function = result.function(index);
  const std::string ending = "::" + function.name;
  const auto matchesName = [&](const FunctionEntry& other) {
    return other.name == function.name || other.name.ends_with(ending);
  };
  const auto isPlain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == ':'; };
  const bool isUsable = std::ranges::all_of(function.name, isPlain) &&
                        std::ranges::count_if(result.functions, matchesName) == 1;
  return isUsable ? function.name : function.id;
}

std::optional<std::array<FunctionId, 2>> pairToSuggest(const Document& result) {
  for (const ShownFinding& finding : result.findings) {
    const ShownClone* pair = finding.weakestPair();
    if (pair && result.useCase == UseCase::Baseline && finding.summary.kind != FindingKind::Library)
      return {{pair->subject, pair->candidate}};
  }
  if (result.useCase == UseCase::Baseline && !hasChosenSubjects(result)) return std::nullopt;
  if (result.clones.empty()) return std::nullopt;
  return {{result.clones.front().subject, result.clones.front().candidate}};
}

std::string findingsText(const Document& result) {
  if (result.useCase == UseCase::Debug) return fixesText(result);

  if (result.useCase == UseCase::Refactor)
    return result.clones.empty() ? "no replacements" : counted(result.clones.size(), "replacement");
  std::vector<std::string> findings;
  const auto add = [&](std::size_t count, std::string_view singular, std::string_view plural = {}) {
    if (count > 0) findings.push_back(counted(count, singular, plural));
  };
  if (result.useCase == UseCase::Feature) {
    add(result.clones.size(), "clone");
    add(result.sites.size(), "file with clones", "files with clones");
    add(result.classes.size(), "pair of similar classes", "pairs of similar classes");
  } else {
    const auto countOf = [&](FindingKind kind) {
      return std::ranges::count(result.findings, kind,
                                [](const ShownFinding& finding) { return finding.summary.kind; });
    };
    add(countOf(FindingKind::Duplicate), "set of duplicates", "sets of duplicates");
    add(countOf(FindingKind::NearTwin), "pair of near twins", "pairs of near twins");
    add(countOf(FindingKind::Pasted), "set of pasted functions", "sets of pasted functions");
    add(countOf(FindingKind::Library), "rewritten library function");
    if (hasChosenSubjects(result)) add(otherSimilarPairs(result).size(), "similar pair");
  }
  return findings.empty() ? "no clones" : join(findings, ", ");
}

void writeAnswer(Page& page, const Document& result) {
  if (result.useCase == UseCase::Refactor) {
    writeReplacements(page, result);
  } else if (result.useCase == UseCase::Debug) {
    writeSuspects(page, result);

  } else if (result.useCase == UseCase::Feature) {
    writeSites(page, result);
    writeClasses(page, result);
    writeRankings(page, result);
  } else {
    writeFindings(page, result);
    writeFolded(page, result);
    if (hasChosenSubjects(result)) writeRankings(page, result);
    if (!page.style().verbose) return;
    if (!hasChosenSubjects(result)) writeSimilarPairs(page, result);
    writeClasses(page, result);
  }
}

void suggest(Page& page, std::string_view words, const char* purpose) {
  page.line(0, {whole("Next: "), whole({page.command(words), Tone::Strong}), "  ",
                whole({fmt::format("# {}", purpose), Tone::Faint})});
}

void writeReplays(Page& page, const Document& result) {
  std::uint64_t replayed = 0;
  std::uint64_t dropped = 0;
  for (const auto& function : result.functions) {
    replayed += function.replayed;
    dropped += function.dropped;
  }
  if (replayed + dropped == 0) return;
  page.line(0, {fmt::format("Replayed {}; dropped {} that did not give the recorded outputs.",
                            counted(replayed, "recorded call"), withCommas(dropped))});
}

void writeSummary(Page& page, const Document& result) {
  writeReplays(page, result);
  if (result.useCase == UseCase::Baseline) writeFoldedCounts(page, result);
  page.line(
      0, {{"Found " + findingsText(result), Tone::Strong},
          fmt::format(" ({} in {:.1f} s).", counted(result.stats.executions, "call"), result.stats.seconds)});
}

void suggestNext(Page& page, const Document& result) {
  if (const auto pair = pairToSuggest(result)) {
    suggest(page, fmt::format("compare {} {}", handleOf(result, (*pair)[0]), handleOf(result, (*pair)[1])),
            "all the evidence on one pair");
  } else if (!result.baseline.empty() && !page.style().verbose) {
    suggest(page, "report --verbose", "also what the baseline holds");
  } else if (result.useCase == UseCase::Refactor) {
    suggest(page, "detect --use-case refactor --all", "also those that are no simpler");
  } else {
    suggest(page, "list", "what was analysed, and how fully");
  }
}

// Keeps only what is not in the baseline. A baseline does not cover similar pairs and classes, so those are
// removed too.
Document newIn(Document result) {
  std::erase_if(result.findings, [](const ShownFinding& finding) { return !finding.isNew; });
  result.clones.clear();
  result.classes.clear();
  return result;
}

void writeNewFindings(Page& page, const Document& onlyNew) {
  page.line(0, {"New since the baseline ", onlyNew.baseline, ": ",
                !onlyNew.findings.empty() ? Phrase(findingsText(onlyNew), Tone::Bad)
                                          : Phrase("nothing", Tone::Good),
                "."});
}

}  // namespace

std::string detectionText(const Document& result, const TextStyle& style) {
  Page page(style);
  const std::optional<Document> onlyNew =
      result.baseline.empty() ? std::nullopt : std::optional(newIn(result));
  const Document& shown = onlyNew && !style.verbose ? *onlyNew : result;
  writeAnswer(page, shown);
  // In the debug use case, the skipped functions that are suspects have been listed already.
  if (result.useCase != UseCase::Debug) writeSkipped(page, result, SkippedFunctions::Named);
  writeLeftOut(page, result);
  writeFailedFiles(page, result);
  writeCostliest(page, result);
  page.gap();
  writeCounts(page, result);
  if (result.undone) page.line(0, {{"Incomplete: " + describe(*result.undone) + ".", Tone::Bad}});
  if (!whyNothingAnalysed(result)) {
    writeSummary(page, result);
    if (onlyNew) writeNewFindings(page, *onlyNew);
    suggestNext(page, shown);
  } else {
    page.line(0, {{"Nothing could be analysed, so nothing is known about clones.", Tone::Bad}});
    if (failedFileCount(result) > 0) {
      suggest(page, "index -p BUILD_DIR", "compile with the project's own flags");
    } else {
      suggest(page, "list", "the reason for each function");
    }
  }
  return std::move(page).finish();
}

}  // namespace saber::report
