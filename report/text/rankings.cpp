#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/text.h"
#include "report/findings.h"
#include "report/text/sections.h"
#include "report/text/wording.h"

namespace saber::report {
namespace {

// Each is about a screen.
constexpr std::size_t kSimilarPairsShown = 10;
constexpr std::size_t kSitesShown = 10;
constexpr std::size_t kClassesShown = 10;
constexpr std::size_t kRejectedShown = 10;

std::vector<std::span<const ShownClone>> bySubject(const std::vector<ShownClone>& clones) {
  std::vector<std::span<const ShownClone>> runs;
  for (auto first = clones.begin(); first != clones.end();) {
    const auto last = std::find_if(first, clones.end(),
                                   [&](const ShownClone& clone) { return clone.subject != first->subject; });
    runs.emplace_back(first, last);
    first = last;
  }
  return runs;
}

std::string dimensionsText(const ShownClone& clone) {
  return fmt::format("results {}, steps {}, properties {}", scoreText(clone.io.value),
                     scoreText(clone.trace.value), scoreText(clone.metamorphic.value));
}

void writeMatches(Page& page, const Document& result, std::span<const std::array<FunctionId, 2>> matches) {
  std::vector<Row> rows;
  for (const auto& [subject, candidate] : matches) {
    const FunctionEntry& found = result.function(candidate);
    rows.push_back({result.function(subject).name, {"↔", Tone::Faint}, found.name, placeOf(page, found)});
    const auto clone =
        std::ranges::find(result.clones, std::pair(subject, candidate),
                          [](const ShownClone& each) { return std::pair(each.subject, each.candidate); });
    if (clone != result.clones.end()) rows.back().push_back(phraseOf(clone->judgement.verdict));
  }
  page.table(2, rows);
}

void writeReplacement(Page& page, const Document& result, const ShownClone& clone) {
  const FunctionEntry& candidate = result.function(clone.candidate);
  const std::string call = clone.replacement.empty() ? candidate.signature : clone.replacement;
  page.line(2, {"use ",
                {call, Tone::Good},
                fmt::format(", complexity {}, at ", candidate.complexity),
                placeOf(page, candidate)});

  std::vector<Phrase> evidence{phraseOf(clone.judgement.verdict)};
  if (clone.through) {
    evidence.emplace_back(" by way of " + result.function(*clone.through).name);
  } else {
    evidence.emplace_back(": " + agreementText(clone.evidence.agreed, clone.evidence.sides[0].own));
  }
  if (clone.trace.value) evidence.emplace_back("; trace similarity " + scoreText(clone.trace.value));
  page.line(3, evidence);
  PairWording(page, result, clone).writeDomain(3);
}

// Only for the subjects that got no replacement.
void writeRejected(Page& page, const Document& result) {
  std::vector<const RejectedReplacement*> rejected;
  for (const RejectedReplacement& each : result.rejections) {
    if (page.style().verbose || std::ranges::count(result.clones, each.subject, &ShownClone::subject) == 0)
      rejected.push_back(&each);
  }
  if (rejected.empty()) return;
  page.heading("The same behaviour, but no patch");
  for (const RejectedReplacement* each : page.firstOf(rejected, kRejectedShown)) {
    const FunctionEntry& subject = result.function(each->subject);
    page.line(1, {placeOf(page, subject),
                  fmt::format("  {} by {}: ", subject.name, result.function(each->candidate).name),
                  {each->reason, Tone::Faint}});
  }
  page.more(1, rejected.size(), kRejectedShown);
}

}  // namespace

void writeSimilarPairs(Page& page, const Document& result) {
  std::vector<const ShownClone*> pairs = otherSimilarPairs(result);
  if (pairs.empty()) return;
  page.heading("Similar functions");
  // A few functions that are all alike would otherwise fill the list with their pairs.
  std::set<FunctionId> seen;
  std::vector<const ShownClone*> repeats;
  std::erase_if(pairs, [&](const ShownClone* clone) {
    const bool isRepeat = seen.contains(clone->subject) || seen.contains(clone->candidate);
    seen.insert({clone->subject, clone->candidate});
    if (isRepeat) repeats.push_back(clone);
    return isRepeat;
  });
  pairs.insert(pairs.end(), repeats.begin(), repeats.end());
  for (const ShownClone* clone : page.firstOf(pairs, kSimilarPairsShown)) {
    const PairWording pair(page, result, *clone);
    page.gap();
    page.line(1, {phraseOf(clone->judgement.verdict),
                  fmt::format(": score {} ({})", scoreText(clone->score), dimensionsText(*clone))});
    pair.writeFunctions(2);
    if (!clone->judgement.reason.empty()) page.line(2, {{clone->judgement.reason, Tone::Faint}});
    pair.writeAssumption(2);
    pair.writePart(2);
  }
  page.gap();
  page.more(1, pairs.size(), kSimilarPairsShown);
}

void writeRankings(Page& page, const Document& result) {
  if (result.clones.empty()) return;
  page.heading("Clones of each subject, best first");
  for (const std::span<const ShownClone> clones : bySubject(result.clones)) {
    const FunctionEntry& subject = result.function(clones.front().subject);
    page.gap();
    page.line(1, {placeOf(page, subject), "  ", {subject.signature, Tone::Strong}});
    std::vector<Row> rows(1);
    for (const char* title : {"score", "results", "steps", "properties", "verdict"})
      rows.front().emplace_back(title, Tone::Faint);
    for (const ShownClone& clone : clones) {
      const FunctionEntry& candidate = result.function(clone.candidate);
      rows.push_back({scoreText(clone.score), scoreText(clone.io.value), scoreText(clone.trace.value),
                      scoreText(clone.metamorphic.value), phraseOf(clone.judgement.verdict),
                      placeOf(page, candidate), candidate.signature});
    }
    page.table(2, rows);
    for (const ShownClone& clone : clones) PairWording(page, result, clone).writePart(2);
  }
}

void writeReplacements(Page& page, const Document& result) {
  if (!result.clones.empty()) page.heading("Replacements, the greatest gain first");
  for (const std::span<const ShownClone> clones : bySubject(result.clones)) {
    const FunctionEntry& subject = result.function(clones.front().subject);
    page.gap();
    page.line(1, {placeOf(page, subject),
                  "  ",
                  {subject.signature, Tone::Strong},
                  fmt::format(", complexity {}", subject.complexity)});
    for (const ShownClone& clone : clones) writeReplacement(page, result, clone);
  }
  writeRejected(page, result);
}

void writeSites(Page& page, const Document& result) {
  if (result.sites.empty()) return;
  page.heading("Where this has been built before");
  for (const FeatureSite& site : page.firstOf(result.sites, kSitesShown)) {
    page.gap();
    page.line(1, {{fmt::format("{} in {}", site.file, site.codeBase), Tone::Strong},
                  ": score ",
                  scoreText(site.score)});
    writeMatches(page, result, site.matches);
  }
  page.gap();
  page.more(1, result.sites.size(), kSitesShown);
}

void writeClasses(Page& page, const Document& result) {
  if (result.classes.empty()) return;
  page.heading("Similar classes");
  for (const ClassMatch& match : page.firstOf(result.classes, kClassesShown)) {
    const auto named = [&](std::size_t side, const std::string& name) {
      return match.codeBases[0] == match.codeBases[1] ? name : match.codeBases[side] + ":" + name;
    };
    page.gap();
    page.line(
        1, {{fmt::format("{} and {}", named(0, match.subject), named(1, match.candidate)), Tone::Strong},
            ": " + counted(match.methods.size(), "pair of methods is alike", "pairs of methods are alike")});
    writeMatches(page, result, match.methods);
  }
  page.gap();
  page.more(1, result.classes.size(), kClassesShown);
}

}  // namespace saber::report
