#include <fmt/core.h>

#include <algorithm>

#include "report/text.h"
#include "report/text/wording.h"

namespace saber::report {
namespace {

void writeVerdict(Page& page, const PairWording& pair, const ShownClone& clone) {
  page.gap();
  page.line(0, verdictRow(clone));
  pair.writeWitnesses(1);
  pair.writeDomain(1);
  for (const std::size_t side : {0, 1}) {
    if (pair.function(side).varies)
      page.line(1, {"The results of ", pair.label(side), " vary between identical calls."});
  }
}

void writeScores(Page& page, const PairWording& pair, const similarity::Scoring& scoring,
                 const ShownClone& clone) {
  const auto row = [](const char* name, const Score& score, double weight) {
    return Row{name,
               scoreText(score.value),
               {score.value ? "weight " + scoreText(weight) : score.whyNone, Tone::Faint}};
  };
  page.heading("Score " + scoreText(clone.score));
  page.table(1, std::array{row("results", clone.io, scoring.weights.io),
                           row("steps", clone.trace, scoring.weights.trace),
                           row("properties", clone.metamorphic, scoring.weights.metamorphic)});
  pair.writePart(1);
}

void writeMapping(Page& page, const PairWording& pair, const ShownComparison& evidence) {
  page.heading("Mapping");
  if (!evidence.mapped()) {
    page.line(1, {"none: ", evidence.whyNoMapping});
    return;
  }
  std::vector<Row> rows;
  for (const auto& [first, second] : evidence.inputs)
    rows.push_back({{"input", Tone::Faint}, first + " ↔ " + second});
  for (const auto& [first, second] : evidence.outputs)
    rows.push_back({{"output", Tone::Faint}, first + " ↔ " + second});
  for (const std::size_t side : {0, 1}) {
    const auto addUnmatched = [&](const char* kind, const std::vector<std::string>& names) {
      for (const std::string& name : names) {
        rows.push_back({{kind, Tone::Faint},
                        {fmt::format("{} of {} has no partner", name, pair.label(side)), Tone::Doubtful}});
      }
    };
    addUnmatched("input", evidence.sides[side].unmatchedInputs);
    addUnmatched("output", evidence.sides[side].unmatchedOutputs);
  }
  page.table(1, rows);
}

void writeCoverage(Page& page, const PairWording& pair, const ShownComparison& evidence) {
  const auto share = [](evidence::Coverage coverage) {
    return fmt::format("{} of {}", coverage.covered, coverage.total);
  };
  std::vector<Row> rows(1);
  for (const char* title : {"", "complexity", "branches taken", "while agreeing", "with callees"})
    rows.front().emplace_back(title, Tone::Faint);
  for (const std::size_t side : {0, 1}) {
    const FunctionEntry& function = pair.function(side);
    rows.push_back({pair.label(side), std::to_string(function.complexity), share(function.coverage),
                    share(evidence.sides[side].own), share(evidence.sides[side].shared)});
  }
  if (!evidence.mapped()) {
    for (Row& row : rows) row.erase(row.end() - 2, row.end());
  }
  page.heading("Coverage");
  page.table(1, rows);
}

void writeSamples(Page& page, const PairWording& pair, const ShownComparison& evidence) {
  if (evidence.samples.empty()) return;
  page.heading("Some calls on which they agree");
  for (const ShownCall& call : evidence.samples) pair.writeCall(1, call);
}

// Each relation is described with the parameter names of one function that has it.
void writeProperties(Page& page, std::string title, const std::vector<std::string>& relations,
                     const FunctionEntry& of) {
  if (relations.empty()) return;
  std::vector<Row> rows;
  for (const std::string& relation : relations) {
    const auto property = std::ranges::find(of.properties, relation, metamorphic::relation);
    rows.push_back(
        {{relation, Tone::Faint}, property == of.properties.end() ? "" : metamorphic::describe(*property)});
  }
  page.heading(std::move(title));
  page.table(1, rows);
}

}  // namespace

std::string pairText(const Document& result, const ShownClone& clone, const TextStyle& style) {
  Page page(style);
  const PairWording pair(page, result, clone);
  pair.writeFunctions(0);
  writeVerdict(page, pair, clone);
  writeScores(page, pair, result.scoring, clone);
  writeMapping(page, pair, clone.evidence);
  writeCoverage(page, pair, clone.evidence);
  writeSamples(page, pair, clone.evidence);
  writeProperties(page, "Properties of both", clone.sharedProperties, pair.function(0));
  for (const std::size_t side : {0, 1}) {
    writeProperties(page, fmt::format("Properties of {} alone", pair.label(side)), clone.ownProperties[side],
                    pair.function(side));
  }
  return std::move(page).finish();
}

}  // namespace saber::report
