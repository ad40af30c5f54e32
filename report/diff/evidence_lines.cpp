#include "report/diff/evidence_lines.h"

#include <fmt/core.h>

#include "core/text.h"
#include "report/short_values.h"
#include "report/wording/evidence.h"

namespace saber::report {
namespace {

using enum EvidenceLine::Kind;

void addDifference(const ShownChange& change, const ShownDifference& difference, Values values,
                   std::vector<EvidenceLine>& lines) {
  if (difference.function != change.latest().name) {
    lines.push_back({Remark, fmt::format("It shows in {}{}{}:", difference.function,
                                         difference.caveat ? ", where " : "", difference.summary)});
  } else if (difference.caveat) {
    lines.push_back({Remark, "T" + difference.summary.substr(1) + ":"});
  }
  const ShownCall call = values == Values::Whole ? difference.call : shortened(difference.call);
  const auto addCall = [&](evidence::SideIndex side) {
    lines.push_back({Call, fmt::format("{}({})", difference.function, call.inputs[side])});
  };
  addCall(diff::kOld);
  lines.push_back({OldResult, call.outputs[diff::kOld]});
  if (call.inputs[diff::kNew] != call.inputs[diff::kOld]) addCall(diff::kNew);
  lines.push_back({NewResult, call.outputs[diff::kNew]});
  if (difference.isAssumed) lines.push_back({Remark, std::string(kAssumedWitnessNote)});
}

}  // namespace

std::string EvidenceLine::labelled() const {
  constexpr std::string_view kLabels[] = {"", "", "  old: ", "  new: "};
  return std::string(kLabels[indexOf(kind)]) + text;
}

std::vector<EvidenceLine> evidenceLines(const ShownChange& change, Values values) {
  std::vector<EvidenceLine> lines;
  if (change.witness) addDifference(change, *change.witness, values, lines);
  if (!change.agreeWhen.empty()) lines.push_back({Remark, "They agree when " + change.agreeWhen + "."});
  for (const ShownDifference& caveat : change.caveats) addDifference(change, caveat, values, lines);
  if (change.throughCaller) addDifference(change, *change.throughCaller, values, lines);
  if (!change.callers.empty()) {
    lines.push_back(
        {Remark, "Reached from " +
                     (values == Values::Whole ? join(change.callers, ", ") : someOf(change.callers)) + "."});
  }
  return lines;
}

std::string statusText(const ShownChange& change) {
  return std::string(nameOf(change.status)) + (change.isFix ? " (a fix)" : "");
}

}  // namespace saber::report
