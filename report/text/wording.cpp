#include "report/text/wording.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "report/short_values.h"
#include "report/wording/evidence.h"

namespace saber::report {
namespace {

// Two rows of a call and its result that are longer than this no longer read as a table.
constexpr std::size_t kLongestCallRow = 100;

// Keeps a share that is nearly 1 from being rounded up to 1.
double shortOfWhole(double share, double step) {
  constexpr double kRoundingError = 1e-9;
  return share >= 1 - kRoundingError ? 1 : std::min(share, 1 - step);
}

std::string labelOf(const Page& page, const FunctionEntry& function, const FunctionEntry& other) {
  if (function.name != other.name) return function.name;
  if (function.codeBase != other.codeBase) return function.codeBase + ":" + function.name;
  const bool samePlace = function.path == other.path && function.line == other.line;
  return fmt::format("{}[{}]", function.name, samePlace ? function.id : placeOf(page, function).text);
}

}  // namespace

Phrase placeOf(const Page& page, const FunctionEntry& function) {
  return page.place(function.path, function.line);
}

Row rowOf(const Page& page, const FunctionEntry& function) {
  Row row{placeOf(page, function), function.signature};
  if (function.isNew) row.emplace_back("new", Tone::Bad);
  return row;
}

Phrase phraseOf(Verdict verdict) {
  const Tone tone = verdict == Verdict::Equivalent ? Tone::Good
                    : verdict == Verdict::Differs  ? Tone::Bad
                                                   : Tone::Doubtful;
  return {std::string(nameOf(verdict)), tone};
}

std::string scoreText(std::optional<double> score) {
  return score ? fmt::format("{:.2f}", shortOfWhole(*score, 0.01)) : "-";
}

std::string percentage(double share) {
  return fmt::format("{:.3g}%", 100 * shortOfWhole(share, 0.001));
}

Row verdictRow(const ShownClone& pair) {
  const ShownComparison& evidence = pair.evidence;
  const auto& [first, second] = evidence.sides;
  std::string grounds = pair.judgement.reason;
  if (pair.judgement.agrees()) {
    grounds = agreementText(evidence.agreed,
                            {first.own.covered + second.own.covered, first.own.total + second.own.total});
  } else if (pair.judgement.verdict == Verdict::Differs) {
    // A directed search can find a difference that sampling does not.
    grounds = evidence.agreement < 1 ? fmt::format("the same on {} of inputs", percentage(evidence.agreement))
                                     : "only on rare inputs";
  }
  if (evidence.proof) grounds = proofText(*evidence.proof) + "; " + grounds;
  return {phraseOf(pair.judgement.verdict), grounds.empty() ? "" : ": ", grounds};
}

std::string agreementText(std::uint64_t inputs, evidence::Coverage branches) {
  const std::string agreed = "agreed on " + counted(inputs, "input");
  if (branches.total == 0) return agreed;
  return fmt::format("{}, {} of {}", agreed, withCommas(branches.covered),
                     counted(branches.total, "branch", "branches"));
}

PairWording::PairWording(Page& page, const Document& result, const ShownClone& clone)
    : page_(page),
      clone_(clone),
      functions_{&result.function(clone.subject), &result.function(clone.candidate)},
      labels_{labelOf(page, function(0), function(1)), labelOf(page, function(1), function(0))} {}

void PairWording::writeFunctions(unsigned depth) const {
  page_.table(depth, std::array{rowOf(page_, function(0)), rowOf(page_, function(1))});
}

void PairWording::writeCall(unsigned depth, const ShownCall& whole) const {
  const ShownCall call = page_.style().verbose ? whole : shortened(whole);
  const auto callOf = [&](std::size_t side) {
    return fmt::format("{}({})", labels_[side], call.inputs[side]);
  };
  const auto resultOf = [&](std::size_t side) { return call.outputs[side]; };
  const auto isLong = [&](std::size_t side) {
    return callOf(side).size() + resultOf(side).size() > kLongestCallRow;
  };
  const Phrase arrow("→", Tone::Faint);
  if (!isLong(0) && !isLong(1)) {
    page_.table(depth, std::array{Row{callOf(0), arrow, resultOf(0)}, Row{callOf(1), arrow, resultOf(1)}});
  } else if (call.inputs[0] == call.inputs[1] && !call.inputs[0].empty()) {
    page_.line(depth, {call.inputs[0]});
    page_.table(depth + 1,
                std::array{Row{labels_[0], arrow, resultOf(0)}, Row{labels_[1], arrow, resultOf(1)}});
  } else {
    for (const std::size_t side : {0, 1}) {
      page_.line(depth, {callOf(side)});
      page_.line(depth + 1, {arrow, "  ", resultOf(side)});
    }
  }
}

void PairWording::writeMapping(unsigned depth) const {
  std::vector<std::string> links;
  for (const auto* ports : {&clone_.evidence.inputs, &clone_.evidence.outputs}) {
    for (const auto& [first, second] : *ports) {
      if (first != second) links.push_back(fmt::format("{} ↔ {}", first, second));
    }
  }
  page_.line(depth, {label(0), " ↔ ", label(1), ": ",
                     links.empty() ? "parameters of one name, in another order" : join(links, ", ")});
}

void PairWording::writeWitnesses(unsigned depth) const {
  const ShownComparison& evidence = clone_.evidence;
  if (!evidence.witness) return;
  if (!evidence.agreeWhen.empty())
    page_.line(depth, {"They agree when ", {evidence.agreeWhen, Tone::Good}, "."});
  page_.line(depth, {"They differ on:"});
  writeCall(depth + 1, *evidence.witness);
  writeAssumption(depth);
  if (!evidence.swap.empty()) page_.line(depth, {evidence.swap});
  if (evidence.likeness == evidence::Likeness::None) return;

  const char* how = evidence.likeness == evidence::Likeness::Truth ? "as truth values" : "in sign";
  page_.line(depth, {"Their results agree ", how, evidence.deeperWitness ? ", but not on:" : "."});
  if (evidence.deeperWitness) writeCall(depth + 1, *evidence.deeperWitness);
}

void PairWording::writeAssumption(unsigned depth) const {
  if (clone_.evidence.isWitnessAssumed)
    page_.line(depth, {{std::string(kAssumedWitnessNote), Tone::Doubtful}});
}

void PairWording::writeDomain(unsigned depth) const {
  for (const std::size_t side : {0, 1}) {
    for (const ShownCaveat& caveat : clone_.evidence.sides[side].caveats) {
      page_.line(depth, {{caveatText(caveat.kind, label(side), label(1 - side)) + ':', Tone::Doubtful}});
      writeCall(depth + 1, caveat.call);
    }
  }
  for (const std::size_t side : {0, 1}) {
    const auto& extra = clone_.evidence.sides[side].extraInput;
    if (!extra) continue;
    page_.line(depth, {label(side), " handles inputs that ", label(1 - side), " does not:"});
    writeCall(depth + 1, *extra);
  }
}

void PairWording::writePart(unsigned depth) const {
  if (!clone_.part) return;
  const similarity::Part& part = *clone_.part;
  const std::size_t larger = part.inside == clone_.subject ? 0 : 1;
  page_.line(depth, {fmt::format("{} works like lines {}-{} of {} ({}).", label(1 - larger), part.firstLine,
                                 part.lastLine, label(larger), scoreText(part.similarity))});
}

}  // namespace saber::report
