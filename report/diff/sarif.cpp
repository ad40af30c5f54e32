#include "report/sarif.h"

#include "report/alerts.h"
#include "report/diff/evidence_lines.h"
#include "report/diff/formats.h"
#include "report/json_tree.h"
#include "report/safe_text.h"

namespace saber::report {
namespace {

constexpr const char* kProjectBase = "SRCROOT";

struct DiffRule {
  std::string_view id;
  std::string_view name;
  std::string_view level;
  std::string_view summary;
  std::string_view help;
};

constexpr DiffRule kRules[] = {
    {"behaviour-changed", "BehaviourChanged", "warning", "An edit changes what a function does",
     "The message has an input with the old and the new result. Check that the new one is intended."},
    {"fault-fixed", "FaultFixed", "note", "An edit removes a fault, a leak or a hang",
     "The message has an input on which only the old code fails. Consider adding it as a test."},
    {"edit-unchecked", "EditUnchecked", "note", "An edit could not be checked",
     "The message says what is missing. Review this edit as if saber had not run."},
};

Json textJson(std::string_view text) {
  return {{"text", text}};
}

Json ruleJson(const DiffRule& rule) {
  return {{"id", rule.id},
          {"name", rule.name},
          {"shortDescription", textJson(rule.summary)},
          {"fullDescription", textJson(rule.summary)},
          {"help", textJson(rule.help)},
          {"defaultConfiguration", {{"level", rule.level}}}};
}

// The alert is on the first changed line, because a pull request shows only the alerts on lines of its diff.
Json resultJson(const ShownChange& change) {
  const ShownRevision& function = change.latest();
  const std::size_t rule = change.status == diff::Status::Unchecked ? 2 : change.isFix ? 1 : 0;
  std::string message =
      sarifLiteral(function.name + " is " + statusText(change) + ": " + change.reason + ".");
  for (const EvidenceLine& line : evidenceLines(change, Values::Shortened))
    message += "\n" + sarifLiteral(line.labelled());
  const Json file = function.file.starts_with('/')
                        ? Json{{"uri", "file://" + percentEncoded(function.file)}}
                        : Json{{"uri", percentEncoded(function.file)}, {"uriBaseId", kProjectBase}};
  const Json location{
      {"physicalLocation",
       {{"artifactLocation", file}, {"region", {{"startLine", std::max(change.editedLine, 1U)}}}}},
      {"logicalLocations", Json::array({{{"fullyQualifiedName", harmless(function.name)}}})}};
  return {{"ruleId", kRules[rule].id},
          {"ruleIndex", rule},
          {"level", kRules[rule].level},
          {"message", textJson(message)},
          {"locations", Json::array({location})},
          {"partialFingerprints",
           {{"saberFunction/v1", toHex(hashText(function.name, hashText(function.file)))}}}};
}

}  // namespace

std::string diffSarif(const DiffDocument& document) {
  const std::string folder = document.project.ends_with('/') ? document.project : document.project + "/";
  Json run{
      {"tool",
       {{"driver",
         {{"name", "saber"}, {"semanticVersion", SABER_VERSION}, {"rules", arrayOf(kRules, ruleJson)}}}}},
      // Its own category keeps these alerts from replacing those of `detect`.
      {"automationDetails", {{"id", "saber-diff/"}}},
      {"originalUriBaseIds", {{kProjectBase, {{"uri", "file://" + percentEncoded(folder)}}}}},
      {"results", Json::array()}};
  for (const ShownChange& change : document.changes) {
    if (change.status <= diff::Status::Unchecked && run["results"].size() < SarifLimits().results)
      run["results"].push_back(resultJson(change));
  }
  Json log{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}};
  log["runs"].push_back(std::move(run));
  return log.dump(2) + "\n";
}

}  // namespace saber::report
