#include "report/json.h"

#include "report/findings.h"
#include "report/json_tree.h"
#include "report/outcome.h"
#include "report/safe_text.h"
#include "report/sources.h"
#include "report/wording/evidence.h"

namespace saber::report {
namespace {

// Raise this when a key is removed or changes its meaning, but not when one is added.
constexpr int kFormat = 1;

using report::orNull;

template <class Value, class Convert>
Json orNull(const std::optional<Value>& value, Convert convert) {
  return value ? Json(convert(*value)) : Json();
}

Json bySide(Json subject, Json candidate) {
  return {{"subject", std::move(subject)}, {"candidate", std::move(candidate)}};
}

Json coverageJson(evidence::Coverage coverage) {
  return {{"covered", coverage.covered}, {"total", coverage.total}};
}

Json scoreJson(const Score& score) {
  return orNull(score.value, std::identity{});
}

Json linkJson(const ShownLink& link) {
  return bySide(link[0], link[1]);
}

Json callJson(const ShownCall& call) {
  return {{"input", call.inputs[0]},
          {"subject", call.outputs[0]},
          {"candidate", call.outputs[1]},
          {"candidate_input", call.inputs[1]}};
}

Json witnessJson(const ShownComparison& evidence) {
  if (!evidence.witness) return {};
  Json json = callJson(*evidence.witness);
  json["assumed"] = evidence.isWitnessAssumed;
  json["note"] = evidence.isWitnessAssumed ? Json(kAssumedWitnessNote) : Json();
  return json;
}

Json faultJson(const ShownSide& side) {
  const auto fault = std::ranges::find(side.caveats, evidence::CaveatKind::Fault, &ShownCaveat::kind);
  return fault == side.caveats.end() ? Json() : callJson(fault->call);
}

Json likenessJson(evidence::Likeness likeness) {
  if (likeness == evidence::Likeness::None) return {};
  return likeness == evidence::Likeness::Truth ? "truth" : "sign";
}

Json proofJson(const evidence::Proof& proof) {
  return {{"kind", nameOf(proof.kind)}, {"bound", orNull(boundText(proof))}};
}

Json mappingJson(const ShownComparison& evidence) {
  if (!evidence.mapped()) return {};
  return {{"inputs", arrayOf(evidence.inputs, linkJson)},
          {"outputs", arrayOf(evidence.outputs, linkJson)},
          {"obvious", evidence.isMappingObvious}};
}

Json untakenLinesJson(const FunctionEntry& function) {
  Json lines = Json::array();
  for (const auto [line, isAllTaken] : function.branchLines()) {
    if (!isAllTaken) lines.push_back(line);
  }
  return lines;
}

Json originsJson(const FunctionEntry& function) {
  Json counts = Json::object();
  for (std::size_t index = 0; index < function.origins.size(); ++index)
    counts[std::string(nameOf(static_cast<evidence::InputOrigin>(index)))] = function.origins[index];
  return counts;
}

Json functionJson(const FunctionEntry& function) {
  return {{"id", function.id},
          {"name", function.name},
          {"codebase", function.codeBase},
          {"file", function.file},
          {"line", function.line},
          {"complexity", function.complexity},
          {"status", nameOf(function.status)},
          {"reason", orNull(function.reason)},
          {"branches", coverageJson(function.coverage)},
          {"properties", arrayOf(function.properties, metamorphic::notation)},
          {"signature", function.signature},
          {"end_line", function.endLine},
          {"varies", function.varies},
          {"left_out", function.exclusion == Exclusion::None ? Json() : Json(nameOf(function.exclusion))},
          {"recorded", {{"replayed", function.replayed}, {"dropped", function.dropped}}},
          {"cure", orNull(function.cure)},
          {"untaken_lines", untakenLinesJson(function)},
          {"input_origins", originsJson(function)},
          {"work", function.work}};
}

Json libraryFunctionJson(const LibraryFunction& library) {
  Json json = functionJson(library.function);
  json["standard"] = nameOf(library.label.standard);
  json["header"] = orNull(library.label.header);
  json["precondition"] = orNull(library.label.precondition);
  json["note"] = originText(library);
  return json;
}

Json codeBaseJson(const CodeBaseEntry& codeBase) {
  const auto failure = [](const FailedFile& failed) {
    return Json{{"file", failed.file}, {"reason", failed.reason}};
  };
  return {{"name", codeBase.name},
          {"root", codeBase.root},
          {"failed_files", arrayOf(codeBase.failures, failure)}};
}

Json faultyTestJson(const FaultyTest& test) {
  return {{"test", test.name}, {"codebase", test.codeBase}, {"flagged", test.isFlagged}};
}

Json trialJson(const ShownTrial& trial) {
  const auto output = [](const FaultyOutput& given) {
    return Json{{"output", given.text}, {"differs", given.differs}};
  };
  return {{"calls", arrayOf(trial.outputs, output)},
          {"fixed_tests", trial.fixedTests},
          {"why_no_fix", orNull(trial.whyNoFix)}};
}

// The parts that refer to functions by id.
class Writer {
public:
  explicit Writer(const Document& result) : result_(result) {}

  Json operator()(FunctionId function) const { return result_.function(function).id; }

  Json operator()(const std::array<FunctionId, 2>& pair) const {
    return bySide((*this)(pair[0]), (*this)(pair[1]));
  }

  Json operator()(const similarity::Part& part) const {
    return {{"inside", (*this)(part.inside)},
            {"first_line", part.firstLine},
            {"last_line", part.lastLine},
            {"similarity", part.similarity}};
  }

  Json caveatsJson(const ShownClone& clone) const {
    const std::array names = {result_.function(clone.subject).name, result_.function(clone.candidate).name};
    Json caveats = Json::array();
    for (const std::size_t side : {0, 1}) {
      for (const ShownCaveat& caveat : clone.evidence.sides[side].caveats) {
        Json& json = caveats.emplace_back(callJson(caveat.call));
        json["kind"] = nameOf(caveat.kind);
        json["side"] = side == 0 ? "subject" : "candidate";
        json["note"] = caveatText(caveat.kind, names[side], names[1 - side]);
      }
    }
    return caveats;
  }

  Json operator()(const ShownClone& clone) const {
    const ShownComparison& evidence = clone.evidence;
    Json whyNull = Json::object();
    if (!clone.io.value) whyNull["io"] = clone.io.whyNone;
    if (!clone.trace.value) whyNull["trace"] = clone.trace.whyNone;
    if (!clone.metamorphic.value) whyNull["metamorphic"] = clone.metamorphic.whyNone;
    return {{"subject", (*this)(clone.subject)},
            {"candidate", (*this)(clone.candidate)},
            {"score", clone.score},
            {"io", scoreJson(clone.io)},
            {"trace", scoreJson(clone.trace)},
            {"metamorphic", scoreJson(clone.metamorphic)},
            {"verdict", nameOf(clone.judgement.verdict)},
            {"domain", nameOf(clone.judgement.domain)},
            {"witness", witnessJson(evidence)},
            {"on_faulty", orNull(clone.onFaulty, [](OnFaulty value) { return nameOf(value); })},
            {"reason", orNull(clone.judgement.reason)},
            {"why_null", whyNull},
            {"through", orNull(clone.through, *this)},
            {"mapping", clone.through ? Json() : mappingJson(evidence)},
            {"agreed", evidence.agreed},
            {"faults", bySide(faultJson(evidence.sides[0]), faultJson(evidence.sides[1]))},
            {"caveats", caveatsJson(clone)},
            {"proof", orNull(evidence.proof, proofJson)},
            {"agree_when", orNull(evidence.agreeWhen)},
            {"swap", orNull(evidence.swap)},
            {"extra_inputs", bySide(orNull(evidence.sides[0].extraInput, callJson),
                                    orNull(evidence.sides[1].extraInput, callJson))},
            {"likeness", likenessJson(evidence.likeness)},
            {"deeper_witness", orNull(evidence.deeperWitness, callJson)},
            {"part", orNull(clone.part, *this)},
            {"replacement", orNull(clone.replacement)},
            {"trial", clone.onFaulty ? trialJson(clone.trial) : Json()},
            {"agreement", clone.through || !evidence.mapped() ? Json() : Json(evidence.agreement)},
            {"kappa", evidence.witness ? Json(evidence.beyondChance.kappa) : Json()}};
  }

  Json operator()(const SourceFile* file) const {
    return {{"file", projectPath(result_, file->path)},
            {"state", nameOf(file->freshness)},
            {"note", staleNote(result_, file->path)}};
  }

  Json operator()(const ShownGroup& group) const {
    Json forwarders = Json::array();
    for (const GroupMember& member : group.members) {
      if (member.merelyCalls) forwarders.push_back((*this)(member.function));
    }
    return {{"members",
             arrayOf(group.members, [&](const GroupMember& member) { return (*this)(member.function); })},
            {"verdict", nameOf(group.verdict)},
            {"agreed", group.agreed},
            {"forwarders", forwarders},
            {"new", result_.baseline.empty() ? Json() : Json(group.isNew)},
            {"caveats", arrayOf(group.caveats, *this)}};
  }

  Json operator()(const ShownFinding& finding) const {
    const similarity::FindingSummary& summary = finding.summary;
    const ShownClone* weakest = finding.weakestPair();
    const LibraryFunction* library = result_.libraryOf(finding);
    return {{"kind", nameOf(summary.kind)},
            {"members", arrayOf(summary.members, *this)},
            {"complexity", summary.complexity},
            {"lines", summary.lines},
            {"library", library ? Json(library->function.name) : Json()},
            {"verdict", weakest ? Json(nameOf(weakest->judgement.verdict)) : Json()},
            {"agree_when", orNull(conditionOf(finding))},
            {"reason", orNull(reasonOf(result_, finding))},
            {"likely_fix", summary.fixedCopy.has_value()},
            {"text_similarity", summary.textSimilarity},
            {"new", result_.baseline.empty() ? Json() : Json(finding.isNew)},
            {"folded", orNull(summary.fold, [](Fold fold) { return nameOf(fold); })},
            {"folded_note", orNull(summary.fold, foldText)},
            {"pairs", arrayOf(finding.pairs, *this)}};
  }

  Json operator()(const ClassMatch& match) const {
    return {{"subject", match.subject},
            {"candidate", match.candidate},
            {"similarity", match.similarity},
            {"lcom", match.lcom},
            {"codebases", linkJson(match.codeBases)},
            {"methods", arrayOf(match.methods, *this)}};
  }

  Json operator()(const FeatureSite& site) const {
    return {{"codebase", site.codeBase},
            {"file", site.file},
            {"score", site.score},
            {"matches", arrayOf(site.matches, *this)}};
  }

  Json operator()(const ShownSuspect& suspect) const {
    const auto call = [](const FaultyCall& made) {
      return Json{{"test", made.test}, {"input", made.input}, {"output", made.output}};
    };
    return {{"subject", (*this)(suspect.function)},          {"suspiciousness", suspect.suspiciousness},
            {"faulty_tests", suspect.faultyTests},           {"valid_tests", suspect.validTests},
            {"valid_inputs", suspect.validInputs},           {"calls", arrayOf(suspect.calls, call)},
            {"lacked_properties", suspect.lackedProperties}, {"why_no_clones", orNull(suspect.whyNoClones)}};
  }

private:
  const Document& result_;
};

}  // namespace

Json detectionTree(const Document& result) {
  const Writer writer(result);
  const auto& [weights, threshold, relevanceRatio] = result.scoring;
  const analysis::Stats& stats = result.stats;
  const auto twins = [&](const ShownClone& clone) {
    Json json = writer(clone);
    json["new"] = result.baseline.empty() ? Json() : Json(clone.isNew);
    return json;
  };
  const auto rejected = [&](const RejectedReplacement& each) {
    return Json{
        {"subject", writer(each.subject)}, {"candidate", writer(each.candidate)}, {"reason", each.reason}};
  };
  Json tree{
      {"format", kFormat},
      {"use_case", nameOf(result.useCase)},
      {"error", orNull(whyNothingAnalysed(result), std::identity{})},
      {"functions", nullptr},
      {"library_functions", arrayOf(result.libraryFunctions, libraryFunctionJson)},
      {"findings", nullptr},
      {"folded", nullptr},
      {"groups", arrayOf(result.groups, writer)},
      {"clones", nullptr},
      {"rejections", arrayOf(result.rejections, rejected)},
      {"classes", arrayOf(result.classes, writer)},
      {"near_twins", arrayOf(result.nearTwins, twins)},
      {"baseline", orNull(result.baseline)},
      {"sites", arrayOf(result.sites, writer)},
      {"suspects", arrayOf(result.suspects, writer)},
      {"faulty_tests", arrayOf(result.faultyTests, faultyTestJson)},
      {"codebases", arrayOf(result.codeBases, codeBaseJson)},
      {"project", result.project},
      {"stale_files", arrayOf(staleFiles(result), writer)},

      {"scoring",
       {{"weights", {{"io", weights.io}, {"trace", weights.trace}, {"metamorphic", weights.metamorphic}}},
        {"threshold", threshold},
        {"relevance_ratio", relevanceRatio}}},
      {"undone", result.undone ? Json{{"cause", nameOf(result.undone->cause)},
                                      {"functions", result.undone->functions},
                                      {"pairs", result.undone->pairs}}
                               : Json()},
      {"stats",
       {{"executions", stats.executions},
        {"seconds", stats.seconds},
        {"pairs", stats.pairs},
        {"branches", coverageJson(overallCoverage(result))}}},
  };
  // These are set last, since an ordered object copies its members whenever it grows.
  tree["functions"] = arrayOf(result.functions, functionJson);
  tree["clones"] = arrayOf(result.clones, writer);
  tree["findings"] = arrayOf(result.findings, writer);
  tree["folded"] = arrayOf(result.folded, writer);
  return tree;
}

Json listingTree(const Document& result) {
  return {{"format", kFormat}, {"functions", arrayOf(result.functions, functionJson)}};
}

Json evidenceTree(const ShownClone& clone) {
  const auto side = [&](std::size_t which) {
    const ShownSide& evidence = clone.evidence.sides[which];
    return Json{{"agreed_branches", coverageJson(evidence.own)},
                {"unmatched_inputs", evidence.unmatchedInputs},
                {"unmatched_outputs", evidence.unmatchedOutputs},
                {"own_properties", clone.ownProperties[which]}};
  };
  return {{"why_no_mapping", orNull(clone.evidence.whyNoMapping)},
          {"samples", arrayOf(clone.evidence.samples, callJson)},
          {"shared_properties", clone.sharedProperties},
          {"sides", bySide(side(0), side(1))}};
}

Json pairTree(const Document& result, const ShownClone& clone) {
  Json json = Writer(result)(clone);
  json.update(evidenceTree(clone));
  json["sides"]["subject"]["function"] = functionJson(result.function(clone.subject));
  json["sides"]["candidate"]["function"] = functionJson(result.function(clone.candidate));
  return json;
}

void repairStrings(Json& json, std::string (*repair)(std::string_view)) {
  if (json.is_string()) json = repair(json.get_ref<const std::string&>());
  if (!json.is_structured()) return;
  for (Json& child : json) repairStrings(child, repair);
}

std::string jsonText(Json json) {
  try {
    return json.dump(2) + '\n';
  } catch (const Json::type_error&) {
    // Invalid UTF-8 is too rare to be worth checking for beforehand.
    repairStrings(json, validUtf8);
    return json.dump(2) + '\n';
  }
}

std::string detectionJson(const Document& result) {
  return jsonText(detectionTree(result));
}

std::string listingJson(const Document& result) {
  return jsonText(listingTree(result));
}

std::string pairJson(const Document& result, const ShownClone& clone) {
  return jsonText(pairTree(result, clone));
}

}  // namespace saber::report
