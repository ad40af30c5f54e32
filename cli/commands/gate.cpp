#include "cli/commands/gate.h"

#include <fmt/core.h>

#include <algorithm>

#include "cli/output.h"
#include "core/error.h"
#include "core/text.h"
#include "instrument/refresh/library_assertions.h"
#include "report/findings.h"
#include "report/outcome.h"

namespace saber::cli {
namespace {

using namespace report;

// Only this many are named on stderr. The report has them all.
constexpr std::size_t kFindingsNamed = 10;

std::string placeOf(const FunctionEntry& function) {
  return fmt::format("{} ({}:{})", function.name, std::filesystem::proximate(function.path).string(),
                     function.line);
}

// Names the new function first, then one that it resembles.
std::string sentenceOn(std::vector<FunctionId> members, std::string_view relation, const Document& result) {
  std::ranges::sort(members, {},
                    [&](FunctionId index) { return std::pair(!result.function(index).isNew, index); });
  return fmt::format("{} {} {}", placeOf(result.function(members.front())), relation,
                     placeOf(result.function(members.back())));
}

std::vector<std::string> newFindingsOf(const Document& result) {
  constexpr std::string_view kRelations[] = {"behaves like", "is a near twin of",
                                             "has nearly the same code as"};
  std::vector<std::string> findings;
  for (const ShownFinding& finding : result.findings) {
    if (!finding.isNew) continue;
    const std::vector<FunctionId>& members = finding.summary.members;
    findings.push_back(result.libraryOf(finding) != nullptr
                           ? placeOf(result.function(members[0])) + " is " + libraryText(result, finding)
                           : sentenceOn(members, kRelations[indexOf(finding.summary.kind)], result));
  }
  return findings;
}

std::string sentenceOnUnchecked(const Unchecked& code) {
  const std::string file = std::filesystem::proximate(code.path);
  if (code.function.empty()) return fmt::format("{}: {}", file, code.reason);
  return fmt::format("{} ({}:{}): {}", code.function, file, code.line, code.reason);
}

// Puts each item on a line of its own.
std::string listed(std::span<const std::string> items) {
  std::string text;
  for (const std::string& item : items.first(std::min(items.size(), kFindingsNamed))) text += "\n  " + item;
  if (items.size() > kFindingsNamed) text += fmt::format("\n  and {} more", items.size() - kFindingsNamed);
  return text;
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
  if (!arguments.baseline.empty()) baseline_ = readBaseline(arguments.baseline);
}

std::vector<Unchecked> Gate::review(const SearchedCode& code, const store::Workspace& workspace,
                                    Document& result) const {
  if (!arguments_.newBaseline.empty() && !whyNothingAnalysed(result)) writeBaseline(code, result);
  if (!baseline_) return {};
  markNew(*baseline_, code.program, code.program, result);
  if (!baseline_->unsearched && std::ranges::any_of(result.findings, &ShownFinding::isNew))
    markNew(*baseline_, code.program,
            instrument::withoutLibraryAssertions(code.program, workspace, arguments_.jobs), result);
  result.baseline = arguments_.baseline;
  if (!arguments_.failOnNew) return {};
  if (!baseline_->unsearched) {
    warn(
        fmt::format("{} does not list the code that cannot be run, so new code of that kind passes; write "
                    "it again with --write-baseline {}",
                    result.baseline, shellWord(result.baseline)));
  }
  return uncheckedCode(*baseline_, code, result);
}

void Gate::writeBaseline(const SearchedCode& code, const Document& result) const {
  if (result.undone || !code.outdated.empty()) return warn("no baseline is written from an incomplete run");
  const Baseline baseline = baselineOf(code, result);
  writeOutput(arguments_.newBaseline, baselineJson(baseline));
  note(fmt::format("saber: wrote the baseline {}, with {}", arguments_.newBaseline.string(),
                   counted(baseline.clones.size(), "set of clones", "sets of clones")));
}

ExitStatus gateStatus(const Document& result, std::span<const Unchecked> unchecked,
                      const Arguments& arguments) {
  if (!arguments.failOnNew) return ExitStatus::Success;
  if (!unchecked.empty()) {
    std::vector<std::string> lines;
    std::ranges::transform(unchecked, std::back_inserter(lines), &sentenceOnUnchecked);
    note(
        fmt::format("saber: error: some new or edited code could not be checked:{}\nMend the cause, or "
                    "accept code that cannot be run with --write-baseline {}",
                    listed(lines), shellWord(result.baseline)));
  }
  const std::vector<std::string> findings = newFindingsOf(result);
  if (findings.empty()) return unchecked.empty() ? ExitStatus::Success : ExitStatus::Unchecked;
  note(fmt::format(
      "saber: error: {} not in the baseline:{}\nRemove the clone, mark it with `// saber: "
      "ignore`, or accept it with --write-baseline {}",
      counted(findings.size(), "finding is", "findings are"), listed(findings), shellWord(result.baseline)));
  return ExitStatus::GateTripped;
}

}  // namespace saber::cli
