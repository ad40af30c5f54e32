#include "report/json_tree.h"
#include "report/reuse/reports.h"
#include "report/safe_text.h"
#include "report/wording/reasons.h"

namespace saber::report {
namespace {

using namespace reuse;

// Raise this when a key is removed or changes its meaning, but not when one is added.
constexpr int kFormat = 1;

Json textOrNull(const std::string& text) {
  return text.empty() ? Json() : Json(validUtf8(text));
}

Json fileJson(const WrittenFile& file) {
  if (file.tests.empty()) return {};
  return {{"path", validUtf8(file.path)},
          {"tests", arrayOf(file.tests, validUtf8)},
          {"flags", arrayOf(file.flags, validUtf8)},
          {"sources", arrayOf(file.sources, validUtf8)},
          {"libraries", file.libraries}};
}

Json mutantsJson(const MutationScore& score) {
  const auto survivorJson = [](const SurvivingMutant& mutant) {
    return Json{
        {"function", validUtf8(mutant.function)}, {"line", mutant.line}, {"change", describe(mutant.kind)}};
  };
  return {{"tried", score.tried},
          {"killed", score.killed},
          {"assertions_removed", score.assertionsRemoved},
          {"survivors", arrayOf(score.survivors, survivorJson)},
          {"reason", textOrNull(describe(score.whyNotChecked))}};
}

Json faultJson(const FaultingInput& input) {
  return {{"function", validUtf8(input.function)},
          {"fault", validUtf8(describe(input.fault))},
          {"source", validUtf8(input.source)}};
}

Json rejectionJson(const Rejection& rejection) {
  constexpr const char* kKinds[] = {"does not compile", "fails", "faults"};
  return {{"test", validUtf8(rejection.test)},
          {"outcome", kKinds[static_cast<int>(rejection.kind)]},
          {"detail", validUtf8(rejection.detail)},
          {"source", validUtf8(rejection.source)}};
}

}  // namespace

std::string recommendationJson(const Recommendations& found) {
  const auto entry = [](const Recommended& test) {
    return Json{{"test", validUtf8(test.test)},
                {"target", validUtf8(test.target)},
                {"rule", test.rule == 0 ? Json("behaviour") : Json(test.rule)},
                {"why", test.why},
                {"file", textOrNull(test.file)},
                {"line", test.line},
                {"passed", test.lastRun == LastRun::Unknown ? Json() : Json(test.lastRun == LastRun::Passed)},
                {"source", textOrNull(test.source)},
                {"context", arrayOf(test.context, validUtf8)}};
  };
  return Json{{"format", kFormat},
              {"function", validUtf8(found.subject)},
              {"tests", arrayOf(found.tests, entry)},
              {"stats", {{"seconds", found.seconds}}}}
             .dump(2) +
         "\n";
}

std::string transplantJson(std::span<const Transplanted> results) {
  const auto donorJson = [](const UsedDonor& used) {
    return Json{{"donor", validUtf8(used.donor)},
                {"target", validUtf8(used.target)},
                {"why", used.why},
                {"routes", arrayOf(used.rewrites, validUtf8)}};
  };
  const auto targetJson = [&](const Transplanted& result) {
    return Json{
        {"target", validUtf8(result.target)},
        {"donors", arrayOf(result.donors, donorJson)},
        {"file", fileJson(result.file)},
        {"rejected", arrayOf(result.rejections, rejectionJson)},
        {"skipped", arrayOf(result.skips, [](const Reason& skip) { return validUtf8(describe(skip)); })}};
  };
  return Json{{"format", kFormat}, {"targets", arrayOf(results, targetJson)}}.dump(2) + "\n";
}

std::string amplificationJson(const Amplified& amplified) {
  const auto branchJson = [](const BranchState& branch) {
    return Json{{"line", branch.line},
                {"column", branch.column},
                {"way", reuse::nameOf(branch.way)},
                {"when", validUtf8(reuse::describe(branch))},
                {"covered_before", branch.wasCovered},
                {"tests", branch.tests},
                {"reason", textOrNull(describe(branch.whyNot))}};
  };
  const auto functionJson = [&](const FunctionBranches& function) {
    return Json{{"name", validUtf8(function.name)},
                {"file", validUtf8(function.file)},
                {"line", function.line},
                {"branches", arrayOf(function.branches, branchJson)},
                {"reason", textOrNull(describe(function.whyNone))}};
  };
  return Json{{"format", kFormat},
              {"functions", arrayOf(amplified.functions, functionJson)},
              {"file", fileJson(amplified.file)},
              {"mutants", mutantsJson(amplified.mutants)},
              {"findings", arrayOf(amplified.faults, faultJson)},
              {"rejected", arrayOf(amplified.rejections, rejectionJson)}}
             .dump(2) +
         "\n";
}

std::string derivationJson(const Derived& derived) {
  const auto testJson = [](const DerivedTest& test) {
    return Json{{"test", validUtf8(test.name)},
                {"changes", arrayOf(test.changes, validUtf8)},
                {"adds", arrayOf(test.additions, validUtf8)}};
  };
  return Json{{"format", kFormat},
              {"original", validUtf8(derived.original)},
              {"tried", derived.tried},
              {"tests", arrayOf(derived.tests, testJson)},
              {"file", fileJson(derived.file)},
              {"findings", arrayOf(derived.faults, faultJson)},
              {"rejected", arrayOf(derived.rejections, rejectionJson)},
              {"reason", textOrNull(describe(derived.whyNone))}}
             .dump(2) +
         "\n";
}

}  // namespace saber::report
