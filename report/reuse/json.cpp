#include "report/json_tree.h"
#include "report/reuse/reports.h"
#include "report/wording/reasons.h"

namespace saber::report {
namespace {

using namespace reuse;

// Raise this when a key is removed or changes its meaning, but not when one is added.
constexpr int kFormat = 1;

Json fileJson(const WrittenFile& file) {
  if (file.tests.empty()) return {};
  return {{"path", file.path},
          {"tests", file.tests},
          {"flags", file.flags},
          {"sources", file.sources},
          {"libraries", file.libraries}};
}

Json mutantsJson(const MutationScore& score) {
  const auto survivorJson = [](const SurvivingMutant& mutant) {
    return Json{{"function", mutant.function}, {"line", mutant.line}, {"change", describe(mutant.kind)}};
  };
  return {{"tried", score.tried},
          {"killed", score.killed},
          {"assertions_removed", score.assertionsRemoved},
          {"survivors", arrayOf(score.survivors, survivorJson)},
          {"reason", orNull(describe(score.whyNotChecked))}};
}

Json faultJson(const FaultingInput& input) {
  return {{"function", input.function}, {"fault", describe(input.fault)}, {"source", input.source}};
}

Json rejectionJson(const Rejection& rejection) {
  constexpr const char* kKinds[] = {"does not compile", "fails", "faults"};
  return {{"test", rejection.test},
          {"outcome", kKinds[static_cast<int>(rejection.kind)]},
          {"detail", rejection.detail},
          {"source", rejection.source}};
}

}  // namespace

std::string recommendationJson(const Recommendations& found) {
  const auto entry = [](const Recommended& test) {
    return Json{{"test", test.test},
                {"target", test.target},
                {"rule", test.rule == 0 ? Json("behaviour") : Json(test.rule)},
                {"why", test.why},
                {"file", orNull(test.file)},
                {"line", test.line},
                {"passed", test.lastRun == LastRun::Unknown ? Json() : Json(test.lastRun == LastRun::Passed)},
                {"source", orNull(test.source)},
                {"context", test.context}};
  };
  return jsonText({{"format", kFormat},
                   {"function", found.subject},
                   {"tests", arrayOf(found.tests, entry)},
                   {"stats", {{"seconds", found.seconds}}}});
}

std::string transplantJson(std::span<const Transplanted> results) {
  const auto donorJson = [](const UsedDonor& used) {
    return Json{{"donor", used.donor}, {"target", used.target}, {"why", used.why}, {"routes", used.rewrites}};
  };
  const auto targetJson = [&](const Transplanted& result) {
    return Json{{"target", result.target},
                {"donors", arrayOf(result.donors, donorJson)},
                {"file", fileJson(result.file)},
                {"rejected", arrayOf(result.rejections, rejectionJson)},
                {"skipped", arrayOf(result.skips, [](const Reason& skip) { return describe(skip); })}};
  };
  return jsonText({{"format", kFormat}, {"targets", arrayOf(results, targetJson)}});
}

std::string amplificationJson(const Amplified& amplified) {
  const auto branchJson = [](const BranchState& branch) {
    return Json{{"line", branch.line},
                {"column", branch.column},
                {"way", reuse::nameOf(branch.way)},
                {"when", reuse::describe(branch)},
                {"covered_before", branch.wasCovered},
                {"tests", branch.tests},
                {"reason", orNull(describe(branch.whyNot))}};
  };
  const auto functionJson = [&](const FunctionBranches& function) {
    return Json{{"name", function.name},
                {"file", function.file},
                {"line", function.line},
                {"branches", arrayOf(function.branches, branchJson)},
                {"reason", orNull(describe(function.whyNone))}};
  };
  return jsonText({{"format", kFormat},
                   {"functions", arrayOf(amplified.functions, functionJson)},
                   {"file", fileJson(amplified.file)},
                   {"mutants", mutantsJson(amplified.mutants)},
                   {"findings", arrayOf(amplified.faults, faultJson)},
                   {"rejected", arrayOf(amplified.rejections, rejectionJson)}});
}

std::string derivationJson(const Derived& derived) {
  const auto testJson = [](const DerivedTest& test) {
    return Json{{"test", test.name}, {"changes", test.changes}, {"adds", test.additions}};
  };
  return jsonText({{"format", kFormat},
                   {"original", derived.original},
                   {"tried", derived.tried},
                   {"tests", arrayOf(derived.tests, testJson)},
                   {"file", fileJson(derived.file)},
                   {"findings", arrayOf(derived.faults, faultJson)},
                   {"rejected", arrayOf(derived.rejections, rejectionJson)},
                   {"reason", orNull(describe(derived.whyNone))}});
}

}  // namespace saber::report
