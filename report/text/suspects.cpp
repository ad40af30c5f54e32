#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "report/text/sections.h"
#include "report/text/wording.h"

namespace saber::report {
namespace {

// Each is about a screen.
constexpr std::size_t kSuspectsShown = 10;
constexpr std::size_t kOthersShown = 10;

std::string callersText(const ShownSuspect& suspect) {
  return fmt::format("{} faulty and {}", withCommas(suspect.faultyTests.size()),
                     counted(suspect.validTests, "valid test"));
}

void writeClone(Page& page, const Document& result, const ShownClone& clone) {
  const FunctionEntry& candidate = result.function(clone.candidate);
  page.line(3, {whole({clone.replacement.empty() ? candidate.signature : clone.replacement, Tone::Strong}),
                fmt::format(", complexity {}, score {}, at ", candidate.complexity, scoreText(clone.score)),
                placeOf(page, candidate)});
  if (clone.onFaulty == OnFaulty::Same) return;
  const std::vector<FaultyOutput>& outputs = clone.trial.outputs;
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    page.line(4, {{outputs.size() == 1 ? "→ " : fmt::format("{}. → ", i + 1), Tone::Faint},
                  {outputs[i].text, outputs[i].differs ? Tone::Plain : Tone::Faint}});
  }
  if (clone.trial.whyNoFix.empty()) return;
  const std::vector<std::string>& fixed = clone.trial.fixedTests;
  page.line(4, {{(fixed.empty() ? "" : "It fixes " + join(fixed, ", ") + ", but ") + clone.trial.whyNoFix,
                 Tone::Doubtful}});
}

void writeSuspect(Page& page, const Document& result, const ShownSuspect& suspect) {
  const FunctionEntry& subject = result.function(suspect.function);
  page.gap();
  page.line(1, {placeOf(page, subject), "  ", {subject.signature, Tone::Strong}});
  page.line(2, {fmt::format("Suspiciousness {}: called by {}. Its clones were found on {}.",
                            scoreText(suspect.suspiciousness), callersText(suspect),
                            counted(suspect.validInputs, "valid input"))});
  for (std::size_t i = 0; i < suspect.calls.size(); ++i) {
    const FaultyCall& call = suspect.calls[i];
    page.line(2, {suspect.calls.size() == 1 ? "" : fmt::format("{}. ", i + 1),
                  fmt::format("In {}: {}({})", call.test, subject.name, call.input),
                  {" → ", Tone::Faint},
                  {call.output, Tone::Bad}});
  }
  std::optional<OnFaulty> section;
  for (const ShownClone& clone : result.clones) {
    if (clone.subject != suspect.function) continue;
    if (std::exchange(section, clone.onFaulty) != clone.onFaulty) {
      page.line(2, {section == OnFaulty::Fixes ? Phrase("The tests pass with the outputs of:", Tone::Good)
                    : section == OnFaulty::Differs
                        ? Phrase("These only differ:", Tone::Doubtful)
                        : Phrase("These do the same, and so share any fault:", Tone::Bad)});
    }
    writeClone(page, result, clone);
  }
  if (!suspect.lackedProperties.empty())
    page.line(2, {"It lacks properties that its clones have: ", join(suspect.lackedProperties, "; ")});
}

}  // namespace

void writeSuspects(Page& page, const Document& result) {
  std::vector<const ShownSuspect*> withClones;
  std::vector<const ShownSuspect*> others;
  for (const ShownSuspect& suspect : result.suspects)
    (suspect.whyNoClones.empty() ? withClones : others).push_back(&suspect);

  if (!withClones.empty()) page.heading("Suspects: those with a fix first, then the most suspicious");
  for (const ShownSuspect* suspect : page.firstOf(withClones, kSuspectsShown))
    writeSuspect(page, result, *suspect);
  page.gap();
  page.more(1, withClones.size(), kSuspectsShown);

  if (others.empty()) return;
  page.heading("Suspects with no clone, the most suspicious first");
  std::vector<Row> rows;
  for (const ShownSuspect* suspect : page.firstOf(others, kOthersShown)) {
    const FunctionEntry& subject = result.function(suspect->function);
    rows.push_back({scoreText(suspect->suspiciousness),
                    placeOf(page, subject),
                    subject.name,
                    {suspect->whyNoClones, Tone::Faint}});
  }
  page.table(1, rows);
  page.more(1, others.size(), kOthersShown);
}

std::string fixesText(const Document& result) {
  const auto fixed = std::ranges::count_if(result.suspects, [&](const ShownSuspect& suspect) {
    return std::ranges::any_of(result.clones, [&](const ShownClone& clone) {
      return clone.subject == suspect.function && clone.onFaulty == OnFaulty::Fixes;
    });
  });
  return fmt::format("{} for {} of {}, from {}", fixed == 0 ? "no fix" : "a fix",
                     fixed == 0 ? "any" : withCommas(fixed), counted(result.suspects.size(), "suspect"),
                     counted(result.faultyTests.size(), "faulty test"));
}

}  // namespace saber::report
