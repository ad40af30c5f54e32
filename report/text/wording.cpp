#include "report/text/wording.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"

namespace saber::report {
namespace {

using namespace similarity;

// Keeps a share that is nearly whole from being rounded to whole.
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

std::string agreementText(std::uint64_t inputs, profiler::Coverage branches) {
  const std::string agreed = "agreed on " + counted(inputs, "input");
  if (branches.total == 0) return agreed;
  return fmt::format("{}, {} of {}", agreed, withCommas(branches.covered),
                     counted(branches.total, "branch", "branches"));
}

PairWording::PairWording(Page& page, const Result& result, const Clone& clone)
    : page_(page),
      clone_(clone),
      functions_{&result.function(clone.subject), &result.function(clone.candidate)},
      labels_{labelOf(page, function(0), function(1)), labelOf(page, function(1), function(0))} {}

void PairWording::writeFunctions(unsigned depth) const {
  page_.table(depth, std::array{rowOf(page_, function(0)), rowOf(page_, function(1))});
}

void PairWording::writeCall(unsigned depth, const profiler::ShownCall& call) const {
  const auto row = [&](std::size_t side) {
    return Row{fmt::format("{}({})", label(side), call.inputs[side]), {"→", Tone::Faint}, call.outputs[side]};
  };
  page_.table(depth, std::array{row(0), row(1)});
}

void PairWording::writeWitnesses(unsigned depth) const {
  const profiler::Comparison& evidence = clone_.evidence;
  if (!evidence.witness) return;
  page_.line(depth, {"They differ on:"});
  writeCall(depth + 1, *evidence.witness);
  if (evidence.likeness == profiler::Likeness::None) return;

  const char* how = evidence.likeness == profiler::Likeness::Truth ? "as truth values" : "in sign";
  page_.line(depth, {"Their results agree ", how, evidence.deeperWitness ? ", but not on:" : "."});
  if (evidence.deeperWitness) writeCall(depth + 1, *evidence.deeperWitness);
}

void PairWording::writeDomain(unsigned depth) const {
  bool faults = false;
  for (const std::size_t side : {0, 1}) {
    const auto& fault = clone_.evidence.sides[side].fault;
    if (!fault) continue;
    faults = true;
    page_.line(depth, {{label(side) + " faults", Tone::Doubtful}, " where ", label(1 - side), " does not:"});
    writeCall(depth + 1, *fault);
  }
  const Domain domain = clone_.judgement.domain;
  if (faults || domain == Domain::Same) return;
  if (domain == Domain::Overlapping) {
    page_.line(depth, {label(0), " and ", label(1), " each handle inputs that the other does not."});
  } else {
    const std::size_t wider = domain == Domain::Wider ? 1 : 0;
    page_.line(depth, {label(wider), " handles inputs that ", label(1 - wider), " does not."});
  }
}

void PairWording::writePart(unsigned depth) const {
  if (!clone_.part) return;
  const Part& part = *clone_.part;
  const std::size_t larger = part.inside == clone_.subject ? 0 : 1;
  page_.line(depth, {fmt::format("{} works like lines {}-{} of {} ({}).", label(1 - larger), part.firstLine,
                                 part.lastLine, label(larger), scoreText(part.similarity))});
}

}  // namespace saber::report
