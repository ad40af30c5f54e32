#include "report/sarif.h"

#include <fmt/core.h>
#include <zlib.h>

#include "core/text.h"
#include "report/alerts.h"
#include "report/outcome.h"
#include "report/safe_text.h"
#include "report/sarif_tree.h"
#include "report/sources.h"

namespace saber::report {
namespace {

using namespace sarif;

// Gives only the signature's line, because a pull request shows an alert only if all its lines are in the
// diff.
Json locationJson(const Document& result, const FunctionEntry& function) {
  return {{"physicalLocation",
           {{"artifactLocation", fileJson(projectPath(result, function.path))},
            {"region", {{"startLine", std::max(function.line, 1U)}}}}},
          {"logicalLocations",
           Json::array({{{"fullyQualifiedName", harmless(function.name)}, {"kind", "function"}}})}};
}

Json resultJson(const Document& result, const Alert& alert) {
  const FunctionEntry& function = result.function(alert.function);
  const RuleText& rule = ruleTexts()[static_cast<std::size_t>(alert.rule)];
  Json related = Json::array();
  for (const FunctionId index : alert.related) {
    Json location = locationJson(result, result.function(index));
    location["id"] = related.size() + 1;
    location["message"] = textJson(sarifLiteral(result.function(index).signature));
    related.push_back(std::move(location));
  }
  Json json{{"ruleId", rule.id},
            {"ruleIndex", static_cast<int>(alert.rule)},
            {"level", rule.level},
            {"message", textJson(alert.message)},
            {"locations", Json::array({locationJson(result, function)})},
            {"relatedLocations", std::move(related)},
            // Not primaryLocationLineHash: GitHub's action computes that, and warns of any other value.
            {"partialFingerprints", {{"saberFunction/v1", function.id}}}};
  // SARIF requires it of every result or of none.
  if (!result.baseline.empty()) json["baselineState"] = alert.isNew ? "new" : "unchanged";
  return json;
}

Json invocationJson(const Document& result, std::size_t resultsLeftOut) {
  Json notifications = Json::array();
  const auto notify = [&](const char* level, const std::string& text, std::string_view path = {}) {
    Json notification{{"level", level}, {"message", textJson(sarifLiteral(text))}};
    if (!path.empty())
      notification["locations"][0]["physicalLocation"]["artifactLocation"] =
          fileJson(projectPath(result, path));
    notifications.push_back(std::move(notification));
  };
  const auto failure = whyNothingAnalysed(result);
  if (failure) notify("error", *failure);
  if (resultsLeftOut > 0)
    notify("warning", counted(resultsLeftOut, "result was", "results were") +
                          " left out to keep within GitHub's limits");
  for (const SourceFile* file : staleFiles(result))
    notify("warning", staleNote(result, file->path), file->path);
  for (const CodeBaseEntry& codeBase : result.codeBases) {
    for (const auto& [file, reason] : codeBase.failures) {
      notify("warning", "not indexed: " + reason.substr(0, reason.find('\n')),
             (std::filesystem::path(codeBase.root) / file).native());
    }
  }
  for (const auto& [reason, cure, functions] : skipReasons(result)) {
    notify("note", fmt::format("{} skipped, such as {}: {}{}", counted(functions.size(), "function"),
                               functions.front()->name, reason, cure.empty() ? "" : ". What to do: " + cure));
  }
  return {{"executionSuccessful", !failure}, {"toolExecutionNotifications", std::move(notifications)}};
}

std::string logOf(const Document& result, std::span<const Alert> alerts, std::size_t leftOut) {
  Json run{{"tool", toolJson(ruleTexts())},
           {"originalUriBaseIds", basesJson(result.project)},
           {"invocations", Json::array({invocationJson(result, leftOut)})},
           {"results", Json::array()}};
  for (const Alert& alert : alerts) run["results"].push_back(resultJson(result, alert));
  return logText(std::move(run));
}

// Compresses at the fastest level, so that whatever uploads the file gets no larger a size.
bool compressesTo(const std::string& text, std::size_t limit) {
  if (text.size() <= limit) return true;
  std::vector<Bytef> room(limit);
  uLongf size = room.size();
  return compress2(room.data(), &size, reinterpret_cast<const Bytef*>(text.data()), text.size(),
                   Z_BEST_SPEED) == Z_OK;
}

}  // namespace

std::string detectionSarif(const Document& result, SarifLimits limits) {
  const std::vector<Alert> alerts = alertsOf(result);
  for (std::size_t kept = std::min(alerts.size(), limits.results);; kept = kept * 3 / 4) {
    std::string log = logOf(result, std::span(alerts).first(kept), alerts.size() - kept);
    if (kept == 0 || compressesTo(log, limits.compressedBytes)) return log;
  }
}

}  // namespace saber::report
