#include "report/findings.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/text.h"
#include "report/text/sections.h"
#include "report/text/wording.h"

namespace saber::report {
namespace {

// About three screens.
constexpr std::size_t kFindingsShown = 15;
// Enough to see what kind of difference a finding hides, without burying its members.
constexpr std::size_t kPairsShown = 2;

std::string titleOf(const Document& result, const ShownFinding& finding) {
  const similarity::FindingSummary& summary = finding.summary;
  if (summary.kind == FindingKind::Library) return "This is " + libraryText(result, finding);
  if (summary.kind == FindingKind::Duplicate)
    return conditionOf(finding).empty() ? "Duplicates" : "Duplicates under a condition";
  if (summary.kind == FindingKind::Pasted)
    return fmt::format("Pasted code, {} alike", percentage(summary.textSimilarity));
  return summary.fixedCopy
             ? fmt::format("Near twins: perhaps only {} got a fix", result.function(*summary.fixedCopy).name)
             : "Near twins: one may have a bug";
}

bool hasDetails(const ShownClone& pair) {
  const auto hasCaveats = [](const ShownSide& side) { return !side.caveats.empty() || side.extraInput; };
  return pair.evidence.witness || !pair.evidence.isMappingObvious ||
         std::ranges::any_of(pair.evidence.sides, hasCaveats);
}

void writeEvidence(Page& page, const Document& result, const ShownFinding& finding) {
  const ShownClone* weakest = finding.weakestPair();
  if (weakest == nullptr) {
    if (const std::string reason = reasonOf(result, finding); !reason.empty())
      page.line(2, {{reason + '.', Tone::Faint}});
    return;
  }
  page.line(2, verdictRow(*weakest));
  std::vector<const ShownClone*> detailed;
  for (const ShownClone& pair : finding.pairs) {
    if (hasDetails(pair) && pair.judgement.verdict != Verdict::Inconclusive)
      detailed.insert(&pair == weakest ? detailed.begin() : detailed.end(), &pair);
  }
  for (const ShownClone* pair : page.firstOf(detailed, kPairsShown)) {
    const PairWording wording(page, result, *pair);
    if (!pair->evidence.isMappingObvious) wording.writeMapping(2);
    wording.writeWitnesses(2);
    if (!pair->evidence.witness) wording.writeDomain(2);
  }
  page.more(2, detailed.size(), kPairsShown);
}

std::vector<Row> memberRows(const Page& page, const Document& result, const ShownFinding& finding) {
  std::vector<Row> rows;
  for (const FunctionId member : finding.summary.members)
    rows.push_back(rowOf(page, result.function(member)));
  if (const LibraryFunction* library = result.libraryOf(finding))
    rows.push_back({{originText(*library), Tone::Faint}, library->function.name});
  return rows;
}

}  // namespace

void writeFindings(Page& page, const Document& result) {
  if (result.findings.empty()) return;
  page.heading("Findings, by the complexity and then the lines that removing the copies would save");
  std::size_t number = 0;
  for (const ShownFinding& finding : page.firstOf(result.findings, kFindingsShown)) {
    page.gap();
    page.line(1, {{fmt::format("{}. {}", ++number, titleOf(result, finding)), Tone::Strong},
                  fmt::format(" (complexity {}, {})", finding.summary.complexity,
                              counted(finding.summary.lines, "line"))});
    page.table(2, memberRows(page, result, finding));
    writeEvidence(page, result, finding);
  }
  page.gap();
  page.more(1, result.findings.size(), kFindingsShown);
}

void writeFolded(Page& page, const Document& result) {
  if (!page.style().verbose || result.folded.empty()) return;
  page.heading("Folded: alike on purpose, or by chance");
  for (const ShownFinding& finding : result.folded) {
    page.gap();
    page.line(1, {std::string(foldText(finding.summary.fold.value_or(Fold::Chance)))});
    page.table(2, memberRows(page, result, finding));
    writeEvidence(page, result, finding);
  }
}

void writeFoldedCounts(Page& page, const Document& result) {
  if (result.folded.empty()) return;
  std::map<Fold, std::size_t> counts;
  for (const ShownFinding& finding : result.folded) ++counts[finding.summary.fold.value_or(Fold::Chance)];
  std::vector<std::string> parts;
  for (const auto& [fold, count] : counts)
    parts.push_back(fmt::format("{} ({})", foldText(fold), withCommas(count)));
  page.line(0, {fmt::format("Folded {}: {}.{}", counted(result.folded.size(), "finding"), join(parts, ", "),
                            page.style().verbose ? "" : " --verbose shows them.")});
}

}  // namespace saber::report
