#include "report/sarif_tree.h"

#include "report/safe_text.h"

namespace saber::report::sarif {
namespace {

constexpr const char* kProjectBase = "SRCROOT";

Json ruleJson(const RuleText& rule) {
  return {{"id", rule.id},
          {"name", rule.name},
          {"shortDescription", textJson(rule.summary)},
          {"fullDescription", textJson(rule.description)},
          {"help", textJson(rule.help)},
          {"defaultConfiguration", {{"level", rule.level}}}};
}

}  // namespace

Json textJson(std::string_view text) {
  return {{"text", text}};
}

Json fileJson(std::string_view path) {
  if (path.starts_with('/')) return {{"uri", "file://" + percentEncoded(path)}};
  return {{"uri", percentEncoded(path)}, {"uriBaseId", kProjectBase}};
}

Json basesJson(const std::string& project) {
  const std::string folder = project.ends_with('/') ? project : project + "/";
  return {{kProjectBase, {{"uri", "file://" + percentEncoded(folder)}}}};
}

Json toolJson(std::span<const RuleText> rules) {
  return {{"driver",
           {{"name", "saber"}, {"semanticVersion", SABER_VERSION}, {"rules", arrayOf(rules, ruleJson)}}}};
}

std::string logText(Json run) {
  Json log{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}};
  log["runs"].push_back(std::move(run));
  return log.dump(2) + "\n";
}

}  // namespace saber::report::sarif
