#include "report/redaction.h"

#include <algorithm>
#include <ranges>

namespace saber::report {
namespace {

class ResultRedaction {
public:
  ResultRedaction(Document& result, const store::RedactedRecordings& recordings)
      : result_(result),
        renamedTests_(recordings.renamedTests),
        droppedWords_(recordings.droppedWords),
        secrets_(store::unlistedVariables(), "/") {
    for (const Hash function : recordings.functionsWithDroppedCalls) exposedIds_.insert(toHex(function));
    // The result may be older than the recordings, and name tests that they no longer have.
    for (const FaultyTest& test : result.faultyTests) secrets_.addArguments(splitAt(test.name, " "));
  }

  void apply() {
    for (FaultyTest& test : result_.faultyTests) rename(test.name);
    for (ShownSuspect& suspect : result_.suspects) {
      for (std::string& test : suspect.faultyTests) rename(test);
      for (FaultyCall& call : suspect.calls) {
        rename(call.test);
        if (isExposed(suspect.function) || quotesSecret(call.input + call.output))
          call.input = call.output = kHiddenSecret;
      }
    }
    for (ShownClone& clone : result_.clones) apply(clone);
    for (ShownClone& clone : result_.nearTwins) apply(clone);
    for (auto* findings : {&result_.findings, &result_.folded}) {
      for (ShownFinding& finding : *findings) {
        for (ShownClone& clone : finding.pairs) apply(clone);
      }
    }
    for (ShownGroup& group : result_.groups) {
      for (ShownClone& clone : group.caveats) apply(clone);
    }
  }

private:
  bool isExposed(FunctionId function) const { return exposedIds_.contains(result_.function(function).id); }

  // A recorded object is also given to functions that no test called with it.
  bool quotesSecret(const std::string& text) const {
    return secrets_.findIn(text) != nullptr ||
           std::ranges::any_of(droppedWords_,
                               [&](const std::string& word) { return text.find(word) != std::string::npos; });
  }

  // The text is a test's name, or a sentence with one.
  void rename(std::string& text) const {
    // Backwards, so that a name is tried before any that it starts with.
    for (const auto& [old, name] : renamedTests_ | std::views::reverse) {
      if (const std::size_t at = text.find(old); at != std::string::npos) text.replace(at, old.size(), name);
    }
    text = secrets_.hideInProgramName(text);
  }

  void apply(ShownClone& clone) const {
    const bool isPairExposed = isExposed(clone.subject) || isExposed(clone.candidate);
    const auto hide = [&](std::string& text) {
      if (isPairExposed || quotesSecret(text)) text = kHiddenSecret;
    };
    const auto hideCall = [&](ShownCall& call) {
      for (std::string& text : call.inputs) hide(text);
      for (std::string& text : call.outputs) hide(text);
    };
    ShownComparison& evidence = clone.evidence;
    for (ShownCall& call : evidence.samples) hideCall(call);
    for (auto* call : {&evidence.witness, &evidence.deeperWitness, &evidence.sides[0].extraInput,
                       &evidence.sides[1].extraInput}) {
      if (*call) hideCall(**call);
    }
    for (ShownSide& side : evidence.sides) {
      for (ShownCaveat& caveat : side.caveats) hideCall(caveat.call);
    }
    for (FaultyOutput& output : clone.trial.outputs) hide(output.text);
    for (std::string& test : clone.trial.fixedTests) rename(test);
    rename(clone.trial.whyNoFix);
  }

  Document& result_;
  const std::map<std::string, std::string>& renamedTests_;
  const std::set<std::string>& droppedWords_;
  Secrets secrets_;
  std::set<std::string> exposedIds_;  // of the functions that handled a secret
};

}  // namespace

void redact(Document& result, const store::RedactedRecordings& recordings) {
  ResultRedaction(result, recordings).apply();
}

}  // namespace saber::report
