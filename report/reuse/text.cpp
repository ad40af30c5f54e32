#include "core/text.h"

#include <fmt/core.h>

#include <set>

#include "report/reuse/reports.h"
#include "report/safe_text.h"
#include "report/wording/reasons.h"

namespace saber::report {
namespace {

using namespace reuse;

constexpr std::size_t kMostSourcesShown = 6;

std::string shown(const std::filesystem::path& path, const TextStyle& style) {
  const std::string relative = path.lexically_proximate(style.directory);
  return harmless(relative.starts_with("../../") ? path.native() : relative);
}

std::string indented(std::string_view text, std::string_view margin = "    ") {
  std::string lines;
  while (!text.empty()) {
    std::string line(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    std::erase(line, '\r');
    for (std::size_t tab = 0; (tab = line.find('\t')) != std::string::npos;) line.replace(tab, 1, "    ");
    lines += line.empty() ? "\n" : fmt::format("{}{}\n", margin, harmless(line));
  }
  return lines;
}

// Unlike `shellWord`, this leaves flags such as `-std=c++20` without quotes.
std::string forShell(const std::string& word) {
  if (word.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./,:") ==
      std::string::npos)
    return word;
  return shellQuoted(word);
}

std::string writtenText(const WrittenFile& file, const TextStyle& style) {
  if (file.tests.empty()) return "";
  std::vector<std::string> flags;
  for (const std::string& flag : file.flags)
    flags.push_back(forShell(flag.starts_with("-I") ? "-I" + shown(flag.substr(2), style) : harmless(flag)));
  std::vector<std::string> sources;
  for (const std::string& source :
       std::span(file.sources).first(std::min(file.sources.size(), kMostSourcesShown)))
    sources.push_back(shown(source, style));
  if (file.sources.size() > kMostSourcesShown)
    sources.push_back(fmt::format("{} more", file.sources.size() - kMostSourcesShown));
  sources.push_back(file.libraries.empty() ? fmt::format("{}'s main", traitsOf(file.framework).name)
                                           : join(file.libraries, " "));
  return fmt::format("\nWrote {} to {}\n  compile with  {}\n  link with     {}\n",
                     counted(file.tests.size(), "test"), harmless(file.path), join(flags, " "),
                     join(sources, ", "));
}

std::string faultsText(const std::vector<FaultingInput>& faults) {
  std::string text =
      faults.empty() ? ""
                     : "\nFindings: bugs, or inputs outside the function's contract. No test pins them.\n";
  for (const FaultingInput& input : faults)
    text += fmt::format("\n  {}: {}\n{}", harmless(input.function), harmless(describe(input.fault)),
                        indented(input.source));
  return text;
}

std::string mutantsText(const MutationScore& score) {
  constexpr std::size_t kMostSurvivorsShown = 10;
  if (score.whyNotChecked)
    return fmt::format("\nThe tests were not checked against mutants: {}\n",
                       harmless(describe(score.whyNotChecked)));
  if (score.tried == 0) return "";
  std::string text =
      fmt::format("\nThe tests catch {} of {} ({}%): small bugs put into the code that they run.\n",
                  score.killed, counted(score.tried, "mutant"), 100 * score.killed / score.tried);
  const std::size_t shown = std::min(score.survivors.size(), kMostSurvivorsShown);
  for (const SurvivingMutant& mutant : std::span(score.survivors).first(shown))
    text += fmt::format("  missed  {}, line {}: {}\n", harmless(mutant.function), mutant.line,
                        describe(mutant.kind));
  if (shown < score.survivors.size()) text += fmt::format("  and {} more\n", score.survivors.size() - shown);
  return text;
}

std::string branchesText(const FunctionBranches& function, const TextStyle& style) {
  std::string rows;
  std::size_t before = 0;
  std::size_t added = 0;
  for (const BranchState& branch : function.branches) {
    const bool isNew = !branch.wasCovered && !branch.tests.empty();
    before += branch.wasCovered;
    added += isNew;
    const std::string_view state = branch.wasCovered ? "= covered  " : isNew ? "+ new test " : "x uncovered";
    const int colour = branch.wasCovered ? 32 : isNew ? 34 : 31;
    rows += fmt::format("  {} {:>5}:{:<7} {}",
                        style.colour ? fmt::format("\x1b[{}m{}\x1b[0m", colour, state) : std::string(state),
                        branch.line, reuse::nameOf(branch.way), harmless(reuse::describe(branch)));
    if (!branch.tests.empty())
      rows += "  " + branch.tests[0] +
              (branch.tests.size() > 1 ? fmt::format(" and {} more", branch.tests.size() - 1) : "");
    rows += !branch.whyNot ? "\n" : fmt::format("  ({})\n", harmless(describe(branch.whyNot)));
  }
  const std::string tally = function.branches.empty()
                                ? "has no branches"
                                : fmt::format("{}: {} covered before, {} by new tests, {} uncovered",
                                              counted(function.branches.size(), "branch", "branches"), before,
                                              added, function.branches.size() - before - added);
  return fmt::format("{}  {}:{}\n  {}\n{}", harmless(function.name), shown(function.file, style),
                     function.line, tally, rows);
}

}  // namespace

std::string_view describe(ir::MutationKind kind) {
  switch (kind) {
    case ir::MutationKind::NegatedComparison:
      return "a comparison is negated";
    case ir::MutationKind::MovedBoundary:
      return "a comparison is off by one";
    case ir::MutationKind::OtherOperator:
      return "an operator is replaced";
    case ir::MutationKind::OtherNumber:
      return "a number is off by one";
    case ir::MutationKind::OtherText:
      return "a string is changed";
    case ir::MutationKind::None:
      break;
  }
  return "nothing is changed";
}

std::string recommendationText(const Recommendations& found, const TextStyle& style) {
  if (found.tests.empty()) {
    return fmt::format(
        "No test was found for a function like {}.\nTests count once their files are indexed; `saber "
        "amplify` writes new ones.\n",
        harmless(found.subject));
  }
  std::string text = fmt::format("Tests of functions like {}\n", harmless(found.subject));
  std::set<std::pair<std::string_view, std::string_view>> contextShown;
  for (int place = 1; const Recommended& test : found.tests) {
    text += fmt::format("\n{}. {}", place++, harmless(test.test));
    if (!test.file.empty()) text += fmt::format("  {}:{}", shown(test.file, style), test.line);
    if (test.lastRun == LastRun::Failed) text += "  (failed when it was recorded)";
    text += fmt::format("\n   tests {}, which {}{}\n", harmless(test.target), test.why,
                        test.rule == 0 ? "" : fmt::format(" (rule {})", test.rule));
    if (test.source.empty()) {
      text += test.file.empty() ? "   Only its recording is known.\n"
                                : "   Its file no longer holds it; index again.\n";
      continue;
    }
    std::size_t repeated = 0;
    for (const std::string& part : test.context)
      contextShown.emplace(test.file, part).second ? void(text += "\n" + indented(part)) : void(++repeated);
    text += "\n" + indented(test.source);
    if (repeated > 0)
      text += fmt::format("\n   It also needs {} shown above.\n", counted(repeated, "declaration"));
  }
  return text;
}

std::string transplantText(std::span<const Transplanted> results, const TextStyle& style) {
  std::vector<std::string> parts;
  for (const Transplanted& result : results) {
    std::string& text = parts.emplace_back(harmless(result.target) + "\n");
    for (const UsedDonor& used : result.donors) {
      text += fmt::format("  from {}, which {}\n{}", harmless(used.donor), used.why,
                          indented(join(used.rewrites, "\n")));
    }
    for (const std::string& test : result.file.tests) text += fmt::format("  passes   {}\n", harmless(test));
    std::string differences;
    for (const Rejection& rejection : result.rejections) {
      if (rejection.kind == Rejection::Kind::DoesNotCompile) {
        text += fmt::format("  skipped  {}: it does not compile: {}\n", harmless(rejection.test),
                            harmless(rejection.detail));
      } else {
        differences +=
            fmt::format("\n{}\n{}", indented(rejection.source), indented(rejection.detail, "    | "));
      }
    }
    for (const Reason& skip : result.skips) text += fmt::format("  skipped  {}\n", harmless(describe(skip)));
    if (!differences.empty())
      text +=
          "\nThese fail, and were not written. Each is a difference from the donor, and perhaps a bug.\n" +
          differences;
    text += writtenText(result.file, style);
  }
  return join(parts, "\n");
}

std::string amplificationText(const Amplified& amplified, const TextStyle& style) {
  std::vector<std::string> parts;
  for (const FunctionBranches& function : amplified.functions) parts.push_back(branchesText(function, style));
  const std::string hint =
      amplified.file.path.empty()
          ? "\nWith -o FILE, saber writes tests for the uncovered branches; --branch LINE:WAY chooses one.\n"
          : "";
  return join(parts, "\n") + faultsText(amplified.faults) + mutantsText(amplified.mutants) +
         writtenText(amplified.file, style) + hint;
}

std::string derivationText(const Derived& derived, const TextStyle& style) {
  std::string text = fmt::format("{}: {} tried, {} kept\n", harmless(derived.original),
                                 counted(derived.tried, "variation"), derived.tests.size());
  for (const DerivedTest& test : derived.tests) {
    text +=
        fmt::format("\n  {}\n{}{}", harmless(test.name), indented(join(test.changes, "\n"), "    changed  "),
                    indented(join(test.additions, "\n"), "    adds     "));
  }
  return text + faultsText(derived.faults) + writtenText(derived.file, style);
}

std::string regressionTestsText(const Program& program, const RegressionTests& tests,
                                const TextStyle& style) {
  std::string text;
  for (const auto& [function, outcome] : tests.untested) {
    const std::optional<Rejection>& rejection = outcome.rejection;
    const std::string why = !rejection ? describe(outcome.whyNotWritten)
                            : rejection->kind == Rejection::Kind::DoesNotCompile
                                ? "it does not compile: " + rejection->detail
                                : "it does not pass when compiled: " + rejection->detail;
    text += harmless(fmt::format("No test for {}: {}", program.function(function).name, why)) + "\n";
  }
  return text + (tests.file.tests.empty() ? "Wrote no tests.\n" : writtenText(tests.file, style).substr(1));
}

}  // namespace saber::report
