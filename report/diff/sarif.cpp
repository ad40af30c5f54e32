#include "report/sarif.h"

#include <set>

#include "core/text.h"
#include "report/diff/evidence_lines.h"
#include "report/diff/formats.h"
#include "report/safe_text.h"
#include "report/sarif_tree.h"

namespace saber::report {
namespace {

using namespace sarif;

constexpr RuleText kRules[] = {
    {"behaviour-changed", "BehaviourChanged", "warning", "An edit changes what a function does",
     "An edit changes what a function does",
     "The message has an input with the old and the new result. Check that the new one is intended."},
    {"fault-fixed", "FaultFixed", "note", "An edit removes a fault, a leak or a hang",
     "An edit removes a fault, a leak or a hang",
     "The message has an input on which only the old code fails. Consider adding it as a test."},
    {"edit-unchecked", "EditUnchecked", "note", "An edit could not be checked",
     "An edit could not be checked",
     "The message says what is missing. Review this edit as if saber had not run."},
};

// The alert is on the first changed line, because a pull request shows only the alerts on lines of its diff.
Json resultJson(const ShownChange& change, Hash fingerprint) {
  const ShownRevision& function = change.latest();
  const std::size_t rule = change.status == diff::Status::Unchecked ? 2 : change.isFix ? 1 : 0;
  std::string message =
      sarifLiteral(function.name + " is " + statusText(change) + ": " + change.reason + ".");
  for (const EvidenceLine& line : evidenceLines(change, Values::Shortened))
    message += "\n" + sarifLiteral(line.labelled());
  const Json file = fileJson(function.file);
  const Json location{
      {"physicalLocation",
       {{"artifactLocation", file}, {"region", {{"startLine", std::max(change.editedLine, 1U)}}}}},
      {"logicalLocations", Json::array({{{"fullyQualifiedName", harmless(function.name)}}})}};
  return {{"ruleId", kRules[rule].id},
          {"ruleIndex", rule},
          {"level", kRules[rule].level},
          {"message", textJson(message)},
          {"locations", Json::array({location})},
          {"partialFingerprints", {{"saberFunction/v1", toHex(fingerprint)}}}};
}

}  // namespace

std::string diffSarif(const DiffDocument& document) {
  Json run{{"tool", toolJson(kRules)},
           // Its own category keeps these alerts from replacing those of `detect`.
           {"automationDetails", {{"id", "saber-diff/"}}},
           {"originalUriBaseIds", basesJson(document.project)},
           {"results", Json::array()}};
  std::size_t leftOut = 0;
  std::set<Hash> fingerprints;
  for (const ShownChange& change : document.changes) {
    if (change.status > diff::Status::Unchecked) continue;
    Hash fingerprint = hashText(change.latest().name, hashText(change.latest().file));
    // Overloads have one name.
    while (!fingerprints.insert(fingerprint).second) fingerprint = mix(fingerprint, 1);
    run["results"].size() < SarifLimits().results ? run["results"].push_back(resultJson(change, fingerprint))
                                                  : void(++leftOut);
  }
  if (leftOut > 0) {
    const Json warning{{"level", "warning"},
                       {"message", textJson(counted(leftOut, "more result is", "more results are") +
                                            " left out; --format json has all")}};
    run["invocations"] = Json::array(
        {{{"executionSuccessful", true}, {"toolExecutionNotifications", Json::array({warning})}}});
  }
  return logText(std::move(run));
}

}  // namespace saber::report
