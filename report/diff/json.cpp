// JSON, and the XML that is made from the same tree.
#include "report/diff/formats.h"
#include "report/json_tree.h"
#include "report/wording/evidence.h"

namespace saber::report {
namespace {

// Raise this when a key is removed or changes its meaning, but not when one is added.
constexpr int kFormat = 1;

// As in `compare`, with the old revision as the subject and the new one as the candidate.
Json differenceJson(const ShownDifference& difference) {
  Json json{{"function", difference.function},
            {"input", difference.call.inputs[diff::kOld]},
            {"subject", difference.call.outputs[diff::kOld]},
            {"candidate", difference.call.outputs[diff::kNew]},
            {"candidate_input", difference.call.inputs[diff::kNew]},
            {"assumed", difference.isAssumed}};
  if (difference.caveat) json["kind"] = nameOf(*difference.caveat);
  return json;
}

Json changeJson(const ShownChange& change) {
  const std::optional<ShownRevision>& older = change.revisions[diff::kOld];
  const auto optionalJson = [](const std::optional<ShownDifference>& difference) {
    return difference ? differenceJson(*difference) : Json();
  };
  return {
      {"name", change.latest().name},
      {"file", change.latest().file},
      {"line", change.latest().line},
      {"status", nameOf(change.status)},
      {"reason", orNull(change.reason)},
      {"proof", change.proof
                    ? Json{{"kind", nameOf(change.proof->kind)}, {"bound", orNull(boundText(*change.proof))}}
                    : Json()},
      {"witness", optionalJson(change.witness)},
      {"caveats", arrayOf(change.caveats, differenceJson)},
      {"agree_when", orNull(change.agreeWhen)},
      {"fix", change.isFix},
      {"through_caller", optionalJson(change.throughCaller)},
      {"callers", change.callers},
      {"cure", orNull(change.cure)},
      {"edited_line", change.editedLine},
      {"old", older ? Json{{"name", older->name}, {"file", older->file}, {"line", older->line}} : Json()}};
}

Json treeOf(const DiffDocument& document) {
  return {{"format", kFormat},
          {"changes", arrayOf(document.changes, changeJson)},
          {"old", document.revisions[diff::kOld]},
          {"new", document.revisions[diff::kNew]},
          {"notes", document.notes}};
}

}  // namespace

std::string diffJson(const DiffDocument& document) {
  return jsonText(treeOf(document));
}

std::string diffXml(const DiffDocument& document) {
  return xmlOf("diff", treeOf(document));
}

}  // namespace saber::report
