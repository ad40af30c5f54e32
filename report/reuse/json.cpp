#include "report/json_tree.h"
#include "report/reuse/reports.h"
#include "report/safe_text.h"

namespace saber::report {
namespace {

// Rises when a key goes or changes its meaning, not when one is added.
constexpr int kFormat = 1;

Json textOrNull(const std::string& text) {
  return text.empty() ? Json() : Json(validUtf8(text));
}

Json fileJson(const reuse::WrittenFile& file) {
  if (file.tests.empty()) return {};
  return {{"path", validUtf8(file.path)},
          {"tests", arrayOf(file.tests, validUtf8)},
          {"flags", arrayOf(file.flags, validUtf8)},
          {"sources", arrayOf(file.sources, validUtf8)}};
}

Json findingJson(const reuse::Finding& finding) {
  return {{"function", validUtf8(finding.function)},
          {"fault", validUtf8(finding.fault)},
          {"source", validUtf8(finding.source)}};
}

Json rejectionJson(const reuse::Rejection& rejection) {
  constexpr const char* kKinds[] = {"does not compile", "fails", "faults"};
  return {{"test", validUtf8(rejection.test)},
          {"outcome", kKinds[static_cast<int>(rejection.kind)]},
          {"detail", validUtf8(rejection.detail)},
          {"source", validUtf8(rejection.source)}};
}

}  // namespace

std::string recommendationJson(const reuse::Recommendations& found) {
  const auto entry = [](const reuse::Recommended& test) {
    return Json{
        {"test", validUtf8(test.test)},
        {"target", validUtf8(test.target)},
        {"rule", test.rule == 0 ? Json("behaviour") : Json(test.rule)},
        {"why", test.why},
        {"file", textOrNull(test.file)},
        {"line", test.line},
        {"passed",
         test.lastRun == reuse::LastRun::Unknown ? Json() : Json(test.lastRun == reuse::LastRun::Passed)},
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

std::string transplantJson(std::span<const reuse::Transplanted> results) {
  const auto donorJson = [](const reuse::Donation& donation) {
    return Json{{"donor", validUtf8(donation.donor)},
                {"target", validUtf8(donation.target)},
                {"why", donation.why},
                {"routes", arrayOf(donation.routes, validUtf8)}};
  };
  const auto targetJson = [&](const reuse::Transplanted& result) {
    return Json{{"target", validUtf8(result.target)},
                {"donors", arrayOf(result.donations, donorJson)},
                {"file", fileJson(result.file)},
                {"rejected", arrayOf(result.rejections, rejectionJson)},
                {"skipped", arrayOf(result.skips, validUtf8)}};
  };
  return Json{{"format", kFormat}, {"targets", arrayOf(results, targetJson)}}.dump(2) + "\n";
}

std::string amplificationJson(const reuse::Amplified& amplified) {
  const auto branchJson = [](const reuse::BranchState& branch) {
    return Json{{"line", branch.line},
                {"column", branch.column},
                {"way", reuse::nameOf(branch.way)},
                {"when", validUtf8(reuse::describe(branch))},
                {"covered_before", branch.wasCovered},
                {"tests", branch.tests},
                {"reason", textOrNull(branch.whyNot)}};
  };
  const auto functionJson = [&](const reuse::FunctionBranches& function) {
    return Json{{"name", validUtf8(function.name)},
                {"file", validUtf8(function.file)},
                {"line", function.line},
                {"branches", arrayOf(function.branches, branchJson)},
                {"reason", textOrNull(function.whyNone)}};
  };
  return Json{{"format", kFormat},
              {"functions", arrayOf(amplified.functions, functionJson)},
              {"file", fileJson(amplified.file)},
              {"findings", arrayOf(amplified.findings, findingJson)},
              {"rejected", arrayOf(amplified.rejections, rejectionJson)}}
             .dump(2) +
         "\n";
}

std::string derivationJson(const reuse::Derived& derived) {
  const auto testJson = [](const reuse::DerivedTest& test) {
    return Json{{"test", validUtf8(test.name)},
                {"changes", arrayOf(test.changes, validUtf8)},
                {"adds", arrayOf(test.additions, validUtf8)}};
  };
  return Json{{"format", kFormat},
              {"original", validUtf8(derived.original)},
              {"tried", derived.tried},
              {"tests", arrayOf(derived.tests, testJson)},
              {"file", fileJson(derived.file)},
              {"findings", arrayOf(derived.findings, findingJson)},
              {"rejected", arrayOf(derived.rejections, rejectionJson)},
              {"reason", textOrNull(derived.whyNone)}}
             .dump(2) +
         "\n";
}

}  // namespace saber::report
