#include "report/make_document.h"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/function_lookup.h"
#include "core/type_names.h"
#include "report/excerpt.h"
#include "report/shown_comparison.h"
#include "report/wording/cures.h"
#include "report/wording/evidence.h"
#include "report/wording/reasons.h"

namespace saber::report {
namespace {

using namespace evidence;

void skip(FunctionEntry& entry, const Reason& reason) {
  entry.status = Status::Skipped;
  entry.reason = describe(reason);
  entry.cure = cureFor(reason);
}

FunctionEntry entryOf(const Program& program, FunctionId id) {
  const Function& function = program.function(id);
  FunctionEntry entry{.id = toHex(program.key(id)),
                      .name = function.name,
                      .signature = withoutDefaultArguments(function.signature),
                      .codeBase = program.codeBase(id).name,
                      .file = analysis::shortFile(program, id),
                      .path = function.file,
                      .line = function.line,
                      .endLine = function.endLine,
                      .complexity = function.complexity,
                      .coverage = {0, static_cast<std::uint32_t>(function.branches.size())},
                      .branches = function.branches,
                      .taken = std::vector<bool>(function.branches.size())};
  if (!function.trivial.empty()) {
    entry.status = Status::Trivial;
    entry.reason = function.trivial;
  } else if (!function.refusal.empty()) {
    skip(entry, message(function.refusal));
  }
  return entry;
}

struct ExclusionText {
  std::string_view reason;
  std::string_view cure;
};

ExclusionText textOf(Exclusion exclusion) {
  switch (exclusion) {
    case Exclusion::None:
      break;
    case Exclusion::Test:
      return {"test code is left out unless you give --with tests", "give --with tests"};
    case Exclusion::Generated:
      return {"generated code is left out unless you give --with generated", "give --with generated"};
    case Exclusion::Vendored:
      return {"vendored code is left out unless you give --with vendored", "give --with vendored"};
    case Exclusion::Glob:
      return {"its file is left out by --include or --exclude", "change the glob that leaves out its file"};
    case Exclusion::Silenced:
      return {"a `saber: ignore` comment leaves it out", "remove the comment"};
    case Exclusion::Repeated:
      return {"another code base holds the same definition, or its template has many other instances",
              "nothing is needed, because the others count"};
  }
  return {};
}

void exclude(FunctionEntry& entry, Exclusion exclusion) {
  entry.exclusion = exclusion;
  if (exclusion == Exclusion::None || entry.status == Status::Trivial) return;
  const ExclusionText text = textOf(exclusion);
  entry.status = Status::Skipped;
  entry.reason = text.reason;
  entry.cure = text.cure;
}

Exhibit exhibitOf(const std::vector<traces::Graph>& traces) {
  if (traces.empty()) return {};
  std::set<std::uint32_t> lines;
  for (const traces::Graph& trace : traces) {
    for (const traces::Node& node : trace.nodes) lines.insert(node.line);
  }
  return {.linesRun = {lines.begin(), lines.end()}, .trace = traces.front()};
}

void addStudy(FunctionEntry& entry, const Study& study) {
  if (!study.analysed()) {
    skip(entry, study.skipped);
  } else if (entry.status != Status::Trivial) {
    entry.status = Status::Analysed;
  }
  entry.varies = study.varies;
  entry.replayed = study.replayed;
  entry.dropped = study.dropped;
  entry.calls = study.calls;
  entry.work = study.work;
  entry.origins = study.origins;
  entry.taken = study.branches;
  entry.taken.resize(entry.branches.size());
  entry.coverage.covered = std::ranges::count(entry.taken, true);
  entry.properties = study.properties;
  entry.exhibit = exhibitOf(study.traces);
}

std::string replacementOf(const Program& program, const similarity::Clone& clone) {
  return callText(program, clone.candidate,
                  clone.comparison.sides[1 - clone.subjectSide].substitution.decode());
}

std::string labelOf(const Program& program, FunctionId id, FunctionId other) {
  const Function& function = program.function(id);
  const std::string name = withoutDefaultArguments(function.name);
  if (function.name != program.function(other).name) return name;
  if (&program.codeBase(id) != &program.codeBase(other)) return program.codeBase(id).name + ':' + name;
  return name + '[' + analysis::shortFile(program, id) + ':' + std::to_string(function.line) + ']';
}

ShownClone showClone(const Program& program, const analysis::Result& result, const similarity::Clone& clone) {
  const auto& [verdict, domain, missing] = clone.judgement;
  const ShownPair pair{
      program,
      {clone.subject, clone.candidate},
      {labelOf(program, clone.subject, clone.candidate), labelOf(program, clone.candidate, clone.subject)},
      clone.comparison,
      clone.subjectSide};
  ShownClone shown{clone.subject,
                   clone.candidate,
                   clone.score,
                   {clone.io},
                   {clone.trace},
                   {clone.metamorphic},
                   {verdict, domain, missing ? whyInconclusive(pair, *missing) : ""},
                   showComparison(pair),
                   clone.through,
                   clone.sharedProperties,
                   clone.ownProperties,
                   clone.part};
  if (!clone.io)

    shown.io.whyNone =
        shown.evidence.mapped() ? "no test completed on both functions" : shown.evidence.whyNoMapping;
  if (!clone.trace) {
    const bool subjectLacks = result.functions[indexOf(clone.subject)].study->traces.empty();
    shown.trace.whyNone =
        pair.names[subjectLacks ? 0 : 1] + " has no trace: no call ran an instruction of its own";
  }
  if (!clone.metamorphic) shown.metamorphic.whyNone = "neither function has a property";
  if (!clone.through && result.useCase == UseCase::Debug) shown.replacement = replacementOf(program, clone);
  return shown;
}

// Also records in each of the suspect's clones what it did on the faulty calls.
void addSuspect(const analysis::Suspect& suspect, Document& document) {
  ShownSuspect shown{suspect.function,         suspect.suspiciousness,       suspect.faultyTests,
                     suspect.validTests,       suspect.validInputs,          suspect.calls,
                     suspect.lackedProperties, describe(suspect.whyNoClones)};
  if (suspect.whyNoClones.cause == Cause::SuspectCannotRun)
    shown.whyNoClones += ": " + document.function(suspect.function).reason;
  for (FaultyCall& call : shown.calls) {
    if (call.output.empty()) call.output = "returns";
  }
  for (ShownClone& clone : document.clones) {
    if (clone.subject != suspect.function) continue;
    const analysis::FixTrial& trial = suspect.trials.at(clone.candidate);
    clone.onFaulty = trial.onFaulty;
    clone.trial = {{}, trial.fixedTests, describe(trial.whyNoFix)};
    for (std::size_t i = 0; i < trial.outcomes.size(); ++i) {
      using Kind = CandidateOutcome::Kind;
      const CandidateOutcome& outcome = trial.outcomes[i];
      const bool wasRun = outcome.kind != Kind::Unknown;
      // Unlike the recording, a worker can tell why the subject's call went wrong.
      if (wasRun) shown.calls[i].output = outputText(outcome.example[0]);
      clone.trial.outputs.push_back(
          {wasRun ? outputText(outcome.example[1]) : "was not run", outcome.kind == Kind::Differs});
    }
  }
  document.suspects.push_back(std::move(shown));
}

LibraryFunction libraryFunctionOf(const Program& program, FunctionId id, library::Candidate library) {
  FunctionEntry entry = entryOf(program, id);
  addStudy(entry, library.entry->study.decode().study);
  Excerpt excerpt =
      excerptOf(splitLines(library.catalogue->source(entry.path)->text), entry.line, entry.endLine);
  entry.exhibit.firstLine = excerpt.firstLine;
  entry.exhibit.lines = std::move(excerpt.lines);
  // The shipped catalogue's sources were on the machine that built saber.
  entry.path = entry.file;
  return {std::move(entry), library.entry->label};
}

}  // namespace

Document makeDocument(const Program& program, const analysis::Result& result) {
  Document document{.useCase = result.useCase,
                    .scoring = result.scoring,
                    .classes = result.classes,
                    .sites = result.sites,
                    .faultyTests = result.faultyTests,
                    .stats = result.stats,
                    .undone = result.undone};
  for (const CodeBase& codeBase : program.codeBases())
    document.codeBases.push_back({codeBase.name, codeBase.root, codeBase.failures});
  for (const FunctionId id : program.functions()) {
    const analysis::FunctionResult& function = result.functions[indexOf(id)];
    FunctionEntry& entry = document.functions.emplace_back(entryOf(program, id));
    entry.isSubject = function.isSubject;
    exclude(entry, function.exclusion);
    if (function.study) addStudy(entry, *function.study);
  }
  const auto showAll = [&](const std::vector<similarity::Clone>& clones) {
    std::vector<ShownClone> shown;
    for (const similarity::Clone& clone : clones) shown.push_back(showClone(program, result, clone));
    return shown;
  };
  for (const auto& [members, verdict, agreed, caveats] : result.groups)
    document.groups.push_back({members, verdict, agreed, showAll(caveats)});
  for (const auto& [summary, pairs] : result.findings)
    (summary.fold ? document.folded : document.findings).push_back({summary, showAll(pairs)});
  document.nearTwins = showAll(result.nearTwins);
  document.clones = showAll(result.clones);
  for (const analysis::Suspect& suspect : result.suspects) addSuspect(suspect, document);
  return document;
}

void addLibraryFindings(Document& document, const analysis::Result& result, const library::Matches& matches) {
  std::map<FunctionId, FunctionId> shownIds;
  for (const auto& [finding, library] : matches.matches) {
    ShownClone pair = showClone(matches.program, result, finding.pairs.at(0));
    const auto [shownId, isNew] = shownIds.try_emplace(
        pair.candidate, static_cast<FunctionId>(document.functions.size() + shownIds.size()));
    if (isNew)
      document.libraryFunctions.push_back(libraryFunctionOf(matches.program, pair.candidate, library));
    pair.candidate = shownId->second;
    // These would be about the wrapper, and not about the library function.
    pair.part.reset();
    pair.replacement.clear();
    pair.evidence.sides[1].extraInput.reset();

    const similarity::FindingSummary& summary = finding.summary;
    std::vector<ShownFinding>& list = summary.fold ? document.folded : document.findings;
    const auto firstToSaveLess = std::ranges::find_if(list, [&](const ShownFinding& other) {
      return std::tie(other.summary.complexity, other.summary.lines) <
             std::tie(summary.complexity, summary.lines);
    });
    list.insert(firstToSaveLess, {summary, {std::move(pair)}});
  }
}

}  // namespace saber::report
