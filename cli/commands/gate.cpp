#include "cli/commands/gate.h"

#include <fmt/core.h>

#include <algorithm>

#include "cli/output.h"
#include "core/error.h"
#include "core/text.h"
#include "report/outcome.h"

namespace saber::cli {
namespace {

using namespace similarity;

// The report has them all.
constexpr std::size_t kFindingsNamed = 10;

std::string placeOf(const FunctionEntry& function) {
  return fmt::format("{} ({}:{})", function.name, std::filesystem::proximate(function.path).string(),
                     function.line);
}

// The newcomer first, with one that it resembles.
std::string sentenceOn(std::vector<FunctionIndex> members, std::string_view relation, const Result& result) {
  std::ranges::sort(members, {},
                    [&](FunctionIndex index) { return std::pair(!result.function(index).isNew, index); });
  return fmt::format("{} {} {}", placeOf(result.function(members.front())), relation,
                     placeOf(result.function(members.back())));
}

std::vector<std::string> newFindingsOf(const Result& result) {
  std::vector<std::string> findings;
  for (const Group& group : result.groups) {
    std::vector<FunctionIndex> members;
    for (const GroupMember& member : group.members) {
      if (!member.merelyCalls) members.push_back(member.function);
    }
    if (group.isNew) findings.push_back(sentenceOn(members, "behaves like", result));
  }
  for (const Clone& twins : result.nearTwins) {
    if (twins.isNew)
      findings.push_back(sentenceOn({twins.subject, twins.candidate}, "is a near twin of", result));
  }
  return findings;
}

}  // namespace

Gate::Gate(const Arguments& arguments) : arguments_(arguments) {
  if (arguments.failOnNew && arguments.baseline.empty())
    throw InputError(
        "--fail-on-new needs --baseline FILE; make one with `saber detect --write-baseline FILE`");
  if (arguments.baseline.empty() && arguments.newBaseline.empty()) return;
  if (arguments.settings.useCase != UseCase::Baseline)
    throw InputError("--baseline and --write-baseline apply only to --use-case baseline, the default");
  checkOutput(arguments.newBaseline);
  for (const std::filesystem::path& file : {arguments.baseline, arguments.newBaseline}) {
    if (file.empty() || arguments.output.empty()) continue;
    if (weakly_canonical(absolute(file)) == weakly_canonical(absolute(arguments.output)))
      throw InputError(
          fmt::format("the report would replace the baseline {}; give -o another file", file.string()));
  }
  if (!arguments.baseline.empty()) baseline_ = report::readBaseline(arguments.baseline);
}

void Gate::review(const Program& program, Result& result) const {
  if (baseline_) {
    report::markNew(*baseline_, program, result);
    result.baseline = arguments_.baseline;
  }
  if (arguments_.newBaseline.empty() || report::whyNothingAnalysed(result)) return;
  if (result.undone) return note("saber: warning: no baseline is written from an incomplete run");
  const report::Baseline baseline = report::baselineOf(program, result);
  writeOutput(arguments_.newBaseline, report::baselineJson(baseline));
  note(fmt::format("saber: wrote the baseline {}, with {}", arguments_.newBaseline.string(),
                   counted(baseline.clones.size(), "set of clones", "sets of clones")));
}

ExitStatus gateStatus(const Result& result, const Arguments& arguments) {
  const std::vector<std::string> findings =
      arguments.failOnNew ? newFindingsOf(result) : std::vector<std::string>();
  if (findings.empty()) return ExitStatus::Success;
  std::string message = fmt::format("saber: error: {} not in the baseline:",
                                    counted(findings.size(), "finding is", "findings are"));
  for (const std::string& finding : std::span(findings).first(std::min(findings.size(), kFindingsNamed)))
    message += "\n  " + finding;
  if (findings.size() > kFindingsNamed)
    message += fmt::format("\n  and {} more", findings.size() - kFindingsNamed);
  note(fmt::format(
      "{}\nRemove the clone, mark it with `// saber: ignore`, or accept it with --write-baseline {}", message,
      result.baseline));
  return ExitStatus::GateTripped;
}

}  // namespace saber::cli
