#include "report/alerts.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/text.h"
#include "report/findings.h"
#include "report/outcome.h"
#include "report/safe_text.h"
#include "report/short_values.h"
#include "report/sources.h"
#include "report/text/wording.h"
#include "report/wording/evidence.h"

namespace saber::report {
namespace {

// An alert is shown beside a line of a pull request, so it must be short.
constexpr std::size_t kMostRemarks = 5;
constexpr std::size_t kMostPeers = 5;
constexpr std::size_t kLongestValue = 200;

constexpr RuleText kRules[] = {
    {"fix", "CloneFixesFailingTests", "error", "A clone passes the tests that this function fails",
     "Another function agrees with this one on the passing tests' inputs, and the failing tests pass with "
     "its outputs.",
     "Compare the two on the input shown. The clone probably handles a case that this function misses."},
    {"near-twin", "NearTwin", "warning", "Nearly the same behaviour as another function",
     "The two functions agree on almost every input and differ on the one shown, so one may have a bug.",
     "Decide which result is right for the input shown. `saber compare A B` gives all the evidence."},
    {"same-behaviour", "SameBehaviour", "warning", "The same behaviour as another function",
     "The functions agreed on every input on which both completed, and a directed search found no "
     "difference.",
     "Keep one of them and call it from the others. `saber compare A B` shows the evidence, and whether "
     "there is a proof."},
    {"replacement", "SimplerReplacement", "warning", "Another function can replace this one",
     "Another function agrees with this one, handles all of its inputs, and does not call it.",
     "Call the other function instead. `saber compare A B` shows the evidence, and whether there is a "
     "proof."},
    {"suspect", "CalledByFaultyTests", "note", "A faulty test called this function",
     "A test that fails, or that was named with --faulty, called this function, and no clone fixes it.",
     "Look first at functions whose clones give other outputs on the faulty test's inputs."},
    {"similar", "SimilarBehaviour", "note", "Behaviour similar to another function's",
     "The functions score high on outputs, traces or metamorphic properties, but were not found to be the "
     "same.",
     "See whether they can share code. `saber compare A B` gives all the evidence."},
    {"pasted", "PastedCode", "note", "Nearly the same code as another function",
     "The functions have the same or nearly the same code, apart from the names of types and variables.",
     "See whether they can share code, and whether a fix to one is missing in the other."},
    {"library", "LibraryFunction", "warning", "A library function does the same",
     "The function agrees with a library function that its file can use, on all inputs or on nearly all.",
     "Call the library function instead. If an input is shown, first decide which result is right for it."},
};

std::string valueText(std::string_view value) {
  return sarifLiteral(value.substr(0, kLongestValue)) + (value.size() > kLongestValue ? "…" : "");
}

// An alert that is being written.
class Draft {
public:
  Draft(const Document& result, Rule rule, FunctionId function) : result_(&result), alert_{rule, function} {}

  // False once the alert is long enough.
  bool takesRemark() { return ++remarks_ <= kMostRemarks; }
  void say(const std::string& sentence) { alert_.message += (alert_.message.empty() ? "" : " ") + sentence; }

  void checkedAgainstBaseline(bool isNew) { alert_.isNew |= isNew; }

  std::string name() const { return nameOf(alert_.function); }
  std::string link(FunctionId other) {
    const auto index = std::ranges::find(alert_.related, other) - alert_.related.begin();
    if (index == std::ssize(alert_.related)) alert_.related.push_back(other);
    return fmt::format("[{}]({})", nameOf(other), index + 1);
  }

  // This alert's own function comes first.
  void sayCall(const ShownClone& clone, const ShownCall& whole) {
    const ShownCall call = shortened(whole);
    const std::array functions{clone.subject, clone.candidate};
    const auto text = [&](std::size_t side) {
      return fmt::format("{}({}) → {}", nameOf(functions[side]), valueText(call.inputs[side]),
                         valueText(call.outputs[side]));
    };
    const std::size_t own = clone.subject == alert_.function ? 0 : 1;
    say(fmt::format("{}, but {}.", text(own), text(1 - own)));
  }

  void sayCaveats(const ShownClone& clone) {
    for (const ShownSide& side : clone.evidence.sides) {
      for (const ShownCaveat& caveat : side.caveats) sayCall(clone, caveat.call);
    }
  }

  void sayEvidence(const ShownClone& clone) {
    const ShownComparison& evidence = clone.evidence;
    if (!evidence.witness) return sayCaveats(clone);
    if (!evidence.agreeWhen.empty()) say(fmt::format("They agree when {}.", valueText(evidence.agreeWhen)));
    sayCall(clone, *evidence.witness);
    if (evidence.isWitnessAssumed) say(std::string(kAssumedWitnessNote));
  }

  Alert finish() && {
    if (remarks_ > kMostRemarks) say(fmt::format("The HTML report has {} more.", remarks_ - kMostRemarks));
    const std::string note = staleNote(*result_, result_->function(alert_.function).path);
    if (!note.empty()) say(fmt::format("Note: {}.", sarifLiteral(note)));
    return std::move(alert_);
  }

private:
  std::string nameOf(FunctionId function) const { return valueText(result_->function(function).name); }

  const Document* result_;
  Alert alert_;
  std::size_t remarks_ = 0;
};

class Drafts {
public:
  explicit Drafts(const Document& result) : result_(result) {}

  void addLibraryFinding(const ShownFinding& finding, const LibraryFunction& library) {
    Draft* draft = remarkOn(Rule::Library, finding.summary.members[0]);
    if (draft == nullptr) return;
    draft->checkedAgainstBaseline(finding.isNew);
    draft->say(fmt::format("{} is {} ({}; {}).", draft->name(), valueText(libraryText(result_, finding)),
                           valueText(originText(library)), groundsOf(finding)));
    draft->sayEvidence(finding.pairs[0]);
  }

  void addFinding(const ShownFinding& finding) {
    if (const LibraryFunction* library = result_.libraryOf(finding))
      return addLibraryFinding(finding, *library);
    constexpr std::array kRuleOfKind = {Rule::SameBehaviour, Rule::NearTwin, Rule::Pasted};
    constexpr std::array kRelations = {"behaves the same as", "agrees on nearly all inputs with",
                                       "has nearly the same code as"};
    const std::vector<FunctionId>& members = finding.summary.members;
    for (const FunctionId member : members) {
      Draft* draft = remarkOn(kRuleOfKind.at(indexOf(finding.summary.kind)), member);
      if (draft == nullptr) continue;
      draft->checkedAgainstBaseline(finding.isNew);
      std::vector<std::string> peers;
      for (const FunctionId peer : members) {
        if (peer != member && peers.size() < kMostPeers) peers.push_back(draft->link(peer));
      }
      if (const std::size_t rest = members.size() - 1 - peers.size()) peers.push_back(counted(rest, "other"));
      draft->say(fmt::format("{} {} {} ({}).", draft->name(), kRelations.at(indexOf(finding.summary.kind)),
                             join(peers, ", "), groundsOf(finding)));
      const auto own = std::ranges::find_if(finding.pairs, [&](const ShownClone& pair) {
        return pair.judgement.verdict != Verdict::Equivalent &&
               (pair.subject == member || pair.candidate == member);
      });
      if (own != finding.pairs.end()) draft->sayEvidence(*own);
    }
  }

  // Adds an alert on both functions, since either may be the one in the diff.
  void addPair(Rule rule, const ShownClone& clone) {
    addSide(rule, clone, clone.subject, clone.candidate);
    addSide(rule, clone, clone.candidate, clone.subject);
  }

  void addReplacement(const ShownClone& clone) {
    Draft* draft = remarkOn(Rule::Replacement, clone.subject);
    if (draft == nullptr) return;
    draft->say(fmt::format("{} (complexity {}) can be replaced by {} (complexity {}){}.", draft->name(),
                           result_.function(clone.subject).complexity, draft->link(clone.candidate),
                           result_.function(clone.candidate).complexity,
                           clone.replacement.empty() ? "" : ": write " + valueText(clone.replacement)));
  }

  void addSuspect(const ShownSuspect& suspect) {
    std::vector<const ShownClone*> clones;
    for (const ShownClone& clone : result_.clones) {
      if (clone.subject == suspect.function && clone.onFaulty) clones.push_back(&clone);
    }
    const auto isNoFix = [](const ShownClone* clone) { return clone->onFaulty != OnFaulty::Fixes; };
    const Rule rule = std::ranges::all_of(clones, isNoFix) ? Rule::Suspect : Rule::Fix;
    if (rule == Rule::Fix) std::erase_if(clones, isNoFix);
    if (Draft* draft = remarkOn(rule, suspect.function)) {
      draft->say(fmt::format("{} was called by {} (suspiciousness {}).", draft->name(),
                             valueText(join(suspect.faultyTests, ", ")), scoreText(suspect.suspiciousness)));
    }
    for (const ShownClone* clone : clones) {
      if (Draft* draft = remarkOn(rule, suspect.function)) sayTrial(*draft, suspect, *clone);
    }
  }

  std::vector<Alert> finish() && {
    std::vector<Alert> alerts;
    for (Draft& draft : drafts_) alerts.push_back(std::move(draft).finish());
    return alerts;
  }

private:
  std::string groundsOf(const ShownFinding& finding) const {
    std::string grounds;
    for (const Phrase& phrase :
         finding.pairs.empty() ? Row{reasonOf(result_, finding)} : verdictRow(*finding.weakestPair()))
      grounds += phrase.text;
    return valueText(grounds);
  }

  // Null if the function is no subject, or its alert is full. Valid until the next call.
  Draft* remarkOn(Rule rule, FunctionId function) {
    if (!result_.function(function).isSubject) return nullptr;

    const auto [place, isNew] = places_.try_emplace({rule, function}, drafts_.size());
    if (isNew) drafts_.emplace_back(result_, rule, function);
    Draft& draft = drafts_[place->second];
    return draft.takesRemark() ? &draft : nullptr;
  }

  void addSide(Rule rule, const ShownClone& clone, FunctionId own, FunctionId other) {
    Draft* draft = remarkOn(rule, own);
    if (draft == nullptr) return;
    draft->say(fmt::format("{} {} {} ({}, score {}).", draft->name(),
                           rule == Rule::SameBehaviour ? "behaves the same as" : "is similar to",
                           draft->link(other), nameOf(clone.judgement.verdict), scoreText(clone.score)));
    draft->sayEvidence(clone);
  }

  static void sayTrial(Draft& draft, const ShownSuspect& suspect, const ShownClone& clone) {
    const std::string link = draft.link(clone.candidate);
    if (clone.onFaulty == OnFaulty::Fixes) {
      draft.say(
          fmt::format("The outputs of {} fix {}.", link, valueText(join(clone.trial.fixedTests, ", "))));
    } else {
      draft.say(link +
                (clone.onFaulty == OnFaulty::Same ? " gives the same outputs there." : " differs there."));
    }
    const auto& outputs = clone.trial.outputs;
    const auto output = std::ranges::find_if(outputs, &FaultyOutput::differs);
    if (output == outputs.end()) return;
    const FaultyCall& call = suspect.calls.at(output - outputs.begin());
    draft.say(fmt::format("{}({}) → {}, but the clone gives {}.", draft.name(), valueText(call.input),
                          valueText(call.output), valueText(output->text)));
  }

  const Document& result_;
  std::vector<Draft> drafts_;
  std::map<std::pair<Rule, FunctionId>, std::size_t> places_;
};

}  // namespace

std::span<const RuleText> ruleTexts() {
  return kRules;
}

std::vector<Alert> alertsOf(const Document& result) {
  Drafts drafts(result);
  if (result.useCase == UseCase::Debug) {
    for (const ShownSuspect& suspect : result.suspects) drafts.addSuspect(suspect);
  } else if (result.useCase == UseCase::Refactor) {
    for (const ShownClone& clone : result.clones) drafts.addReplacement(clone);
  } else {
    for (const ShownFinding& finding : result.findings) drafts.addFinding(finding);
    const bool asksForSimilar = result.useCase == UseCase::Feature || hasChosenSubjects(result);
    for (const ShownClone* clone :
         asksForSimilar ? otherSimilarPairs(result) : std::vector<const ShownClone*>())
      drafts.addPair(clone->judgement.agrees() ? Rule::SameBehaviour : Rule::Similar, *clone);
  }
  return std::move(drafts).finish();
}

}  // namespace saber::report
