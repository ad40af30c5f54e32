#include "analysis/debug/diagnosis.h"

#include <algorithm>

#include "analysis/debug/test_reruns.h"
#include "driver/halted.h"
#include "evidence/recording_source.h"
#include "similarity/scores.h"

namespace saber::analysis::debug {
namespace {

using namespace evidence;
using namespace similarity;
using Kind = CandidateOutcome::Kind;

struct ScoredCandidate {
  const FixCandidate* candidate;
  Clone clone;
};

const CandidateOutcome* firstOfKind(const std::vector<CandidateOutcome>& outcomes, Kind kind) {
  const auto found = std::ranges::find(outcomes, kind, &CandidateOutcome::kind);
  return found == outcomes.end() ? nullptr : &*found;
}

class Diagnoser {
public:
  Diagnoser(const Query& query, driver::Driver& driver, const store::Recordings& recordings,
            const TestOutcomes& outcomes, FunctionId subject)
      : query_(query),
        driver_(driver),
        subject_(subject),
        diagnosis_{{.function = subject, .suspiciousness = outcomes.suspiciousness(subject)},
                   outcomes.callersOf(subject)},
        reruns_(query.program, driver, recordings, subject, diagnosis_.tests) {
    for (RecordedCall& call : outcomes.callsOf(subject)) {
      const bool isValid = diagnosis_.tests.at(call.test).status == TestStatus::Valid;
      (isValid ? validCalls_ : diagnosis_.faultyCalls).push_back(std::move(call));
    }
    Suspect& suspect = diagnosis_.suspect;
    for (const auto& [key, classified] : diagnosis_.tests) {
      if (classified.status != TestStatus::Valid) suspect.faultyTests.push_back(classified.test->name);
    }
    std::ranges::sort(suspect.faultyTests);
    suspect.validTests = diagnosis_.tests.size() - suspect.faultyTests.size();
  }

  Diagnosis run(Search search) && {
    try {
      diagnosis_.suspect.whyNoClones =
          search == Search::ForClones ? findClones() : Reason{Cause::LessSuspicious};
    } catch (const driver::Halted& halted) {
      diagnosis_.halt = halted.cause;
      if (diagnosis_.clones.empty()) diagnosis_.suspect.whyNoClones = Reason{Cause::StoppedBeforeItsClones};
    }
    return std::move(diagnosis_);
  }

private:
  // Returns the reason if no clone is found.
  Reason findClones() {
    const Study* study = query_.population[subject_].study;
    const driver::Shortfall& undone = driver_.shortfall();
    if (undone.functions.contains(subject_)) driver::stopAt(undone.cause);
    if (study == nullptr) return Reason{Cause::SuspectCannotRun};
    if (diagnosis_.suspect.validTests == 0) return Reason{Cause::NoValidTest};
    if (diagnosis_.faultyCalls.empty()) return Reason{Cause::NoFaultyCallRecorded};

    const FixSearchResult found = searchForFixes();
    diagnosis_.suspect.validInputs = found.validInputs;
    // While there are functions left to study, it is not known that the subject has no clone.
    if (found.candidates.empty() && !undone.functions.empty()) driver::stopAt(undone.cause);
    if (query_.population.members().size() == 1) return Reason{Cause::NoOtherFunction};
    if (found.validInputs == 0) return Reason{Cause::NoValidCallReplayed};
    std::vector<ScoredCandidate> scored = score(found);
    if (scored.empty()) return {Cause::NoFunctionAgrees, {}, {}, found.validInputs};

    for (ScoredCandidate& each : scored) tryCandidate(each);
    return diagnosis_.clones.empty() ? Reason{Cause::NoCloneRan} : Reason{};
  }

  FixSearchResult searchForFixes() {
    std::vector<TestCall> calls;
    for (const RecordedCall& call : validCalls_)
      calls.push_back({.call = call, .isLessRelevant = diagnosis_.tests.at(call.test).test->lessRelevant});
    std::vector<FunctionId> candidates;
    std::ranges::remove_copy(query_.population.members(), std::back_inserter(candidates), subject_);
    return driver_.searchForFixes(subject_, calls, candidates);
  }

  // The best come first, since the number of test reruns is limited.
  std::vector<ScoredCandidate> score(const FixSearchResult& found) const {
    std::vector<ScoredCandidate> scored;
    for (const FixCandidate& candidate : found.candidates) {
      const ComparedPair compared{{subject_, candidate.function}, candidate.comparison};
      const Judgement judgement{Verdict::Inconclusive,
                                candidate.comparison.sides[0].handlesMore ? Domain::Narrower : Domain::Same,
                                {{MissingEvidence::Kind::OnlyRecordedInputs}}};
      Clone clone =
          cloneOf(query_.population, subject_, {candidate.function, judgement, &compared}, query_.scoring);
      if (clone.io && clone.score >= query_.scoring.threshold)
        scored.push_back({&candidate, std::move(clone)});
    }
    std::ranges::sort(scored, {}, [](const ScoredCandidate& each) {
      return std::tuple(-*each.clone.io, -each.candidate->comparison.agreement, each.candidate);
    });
    return scored;
  }

  // Tries one candidate. A function keeps its best mapping, unless a later one fixes more tests.
  void tryCandidate(ScoredCandidate& scored) {
    const auto earlier = std::ranges::find(diagnosis_.clones, scored.clone.candidate,
                                           [](const TriedClone& tried) { return tried.clone.candidate; });
    const auto failing = std::ranges::count(diagnosis_.tests, TestStatus::Failing,
                                            [](const auto& entry) { return entry.second.status; });
    if (earlier != diagnosis_.clones.end() && std::ssize(earlier->fixed) == failing) return;

    TriedClone tried{std::move(scored.clone),
                     driver_.candidateOutcomes(subject_, *scored.candidate, diagnosis_.faultyCalls)};
    if (!judge(tried, *scored.candidate)) return;
    if (earlier == diagnosis_.clones.end()) {
      diagnosis_.clones.push_back(std::move(tried));
    } else if (tried.fixed.size() > earlier->fixed.size()) {
      *earlier = std::move(tried);
    }
  }

  // False if the faulty calls tell nothing about it.
  bool judge(TriedClone& tried, const FixCandidate& candidate) {
    Clone& clone = tried.clone;

    if (const CandidateOutcome* differing = firstOfKind(tried.outcomes, Kind::Differs)) {
      // A witness requires that both calls complete.
      const RecordedCall& call = diagnosis_.faultyCalls[differing - tried.outcomes.data()];
      if (call.returned) {
        clone.comparison.witness.emplace(differing->example);
        clone.judgement = {Verdict::Differs, clone.judgement.domain};
      }
      RerunResult rerun = reruns_.retry(candidate, diagnosis_.faultyCalls, tried.outcomes, validCalls_);
      tried.fixed = std::move(rerun.fixed);
      tried.trial.whyNoFix = std::move(rerun.whyNone);
      return true;
    }
    if (const CandidateOutcome* failed = firstOfKind(tried.outcomes, Kind::Fails)) {
      tried.trial.whyNoFix = {Cause::CloneFails, {}, {failed->example[1].ending}};
      return true;
    }
    tried.trial.onFaulty = OnFaulty::Same;
    return firstOfKind(tried.outcomes, Kind::Same) != nullptr &&
           firstOfKind(tried.outcomes, Kind::Declines) == nullptr;
  }

  const Query& query_;
  driver::Driver& driver_;
  FunctionId subject_;
  Diagnosis diagnosis_;
  std::vector<RecordedCall> validCalls_;
  TestReruns reruns_;
};

}  // namespace

Diagnosis diagnose(const Query& query, driver::Driver& driver, const store::Recordings& recordings,
                   const TestOutcomes& outcomes, FunctionId subject, Search search) {
  return Diagnoser(query, driver, recordings, outcomes, subject).run(search);
}

}  // namespace saber::analysis::debug
