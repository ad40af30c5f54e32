#include "similarity/debug/inquiry.h"

#include <algorithm>

#include "core/text.h"
#include "profiler/driver/halted.h"
#include "profiler/evidence/testimony.h"
#include "similarity/catalog.h"
#include "similarity/debug/trials.h"
#include "similarity/scores.h"

namespace saber::similarity {
namespace {

using profiler::Turn;
using profiler::Understudy;
using Showing = Turn::Showing;

struct Contender {
  const Understudy* understudy;
  Clone clone;
};

const Turn* firstShowing(const std::vector<Turn>& turns, Showing showing) {
  const auto found = std::ranges::find(turns, showing, &Turn::showing);
  return found == turns.end() ? nullptr : &*found;
}

class Inquirer {
public:
  Inquirer(const Query& query, profiler::Profiler& profiler, const store::Recordings& recordings,
           const Docket& docket, FunctionId subject)
      : query_(query),
        profiler_(profiler),
        subject_(subject),
        inquiry_{{.function = entryOf(subject), .suspiciousness = docket.suspiciousness(subject)},
                 docket.callersOf(subject)},
        trials_(query.program, profiler, recordings, subject, inquiry_.tests) {
    for (RecordedCall& call : docket.callsOf(subject)) {
      const bool isValid = inquiry_.tests.at(call.test).standing == Standing::Valid;
      (isValid ? validCalls_ : inquiry_.faultyCalls).push_back(std::move(call));
    }
    Suspect& suspect = inquiry_.suspect;
    for (const auto& [key, judged] : inquiry_.tests) {
      if (judged.standing != Standing::Valid) suspect.faultyTests.push_back(judged.test->name);
    }
    std::ranges::sort(suspect.faultyTests);
    suspect.validTests = inquiry_.tests.size() - suspect.faultyTests.size();
  }

  Inquiry run() && {
    try {
      inquiry_.suspect.whyNoClones = findLeads();
    } catch (const profiler::Halted& halted) {
      inquiry_.halt = halted.cause;
      if (inquiry_.leads.empty())
        inquiry_.suspect.whyNoClones = "the run was stopped before its clones were tried";
    }
    return std::move(inquiry_);
  }

private:
  // Gives why there are none, if so.
  std::string findLeads() {
    const profiler::Study* study = query_.population[subject_].study;
    const profiler::Shortfall& undone = profiler_.shortfall();
    if (undone.functions.contains(subject_)) profiler::stopAt(undone.cause);
    if (study == nullptr) return "it cannot be run";
    if (inquiry_.suspect.validTests == 0) return "no valid test calls it, so nothing shows what it should do";
    if (inquiry_.faultyCalls.empty()) return "none of its calls in the faulty tests could be recorded";

    const profiler::Audition audition = audit();
    inquiry_.suspect.validInputs = audition.validInputs;
    // That it has no clone is not known while there are functions left to study.
    if (audition.understudies.empty() && !undone.functions.empty()) profiler::stopAt(undone.cause);
    if (query_.population.members().size() == 1) return "there is no other function to compare it with";
    if (audition.validInputs == 0) return "none of its calls in the valid tests could be made again";
    std::vector<Contender> contenders = contendersIn(audition);
    if (contenders.empty())
      return "no function agrees with it on " + counted(audition.validInputs, "valid input");

    for (Contender& contender : contenders) follow(contender);
    return inquiry_.leads.empty() ? "no clone could be run on the inputs of the faulty tests" : "";
  }

  profiler::Audition audit() {
    std::vector<profiler::Testified> testimony;
    for (const RecordedCall& call : validCalls_)
      testimony.push_back({.call = call, .isLessRelevant = inquiry_.tests.at(call.test).test->lessRelevant});
    std::vector<FunctionId> candidates;
    std::ranges::remove_copy(query_.population.members(), std::back_inserter(candidates), subject_);
    return profiler_.audition(subject_, testimony, candidates);
  }

  // The best first, since the tests are run only so often.
  std::vector<Contender> contendersIn(const profiler::Audition& audition) const {
    std::vector<Contender> contenders;
    for (const Understudy& understudy : audition.understudies) {
      const Finding finding{{subject_, understudy.function}, understudy.comparison};
      const Judgement judgement{Verdict::Inconclusive,
                                understudy.comparison.sides[0].handlesMore ? Domain::Narrower : Domain::Same,
                                "they were compared only on recorded inputs"};
      Clone clone =
          cloneOf(query_.population, subject_, {understudy.function, judgement, &finding}, query_.scoring);
      clone.replacement = understudy.comparison.sides[1].callInPlaceOfOther;
      if (clone.io.value && clone.score >= query_.scoring.threshold)
        contenders.push_back({&understudy, std::move(clone)});
    }
    std::ranges::sort(contenders, {}, [](const Contender& each) {
      return std::tuple(-*each.clone.io.value, -each.understudy->comparison.agreement, each.understudy);
    });
    return contenders;
  }

  // A function stands by its best mapping, unless a later one fixes more.
  void follow(Contender& contender) {
    const auto earlier = std::ranges::find(inquiry_.leads, contender.clone.candidate,
                                           [](const Lead& lead) { return lead.clone.candidate; });
    const auto failing = std::ranges::count(inquiry_.tests, Standing::Failing,
                                            [](const auto& entry) { return entry.second.standing; });
    if (earlier != inquiry_.leads.end() && std::ssize(earlier->fixed) == failing) return;

    Lead lead{std::move(contender.clone),
              profiler_.turns(subject_, *contender.understudy, inquiry_.faultyCalls)};
    if (!judge(lead, *contender.understudy)) return;
    if (earlier == inquiry_.leads.end()) {
      inquiry_.leads.push_back(std::move(lead));
    } else if (lead.fixed.size() > earlier->fixed.size()) {
      *earlier = std::move(lead);
    }
  }

  // False if the faulty calls tell nothing about it.
  bool judge(Lead& lead, const Understudy& understudy) {
    Clone& clone = lead.clone;
    clone.onFaulty = OnFaulty::Differs;
    if (const Turn* differing = firstShowing(lead.turns, Showing::Differs)) {
      // A witness needs both to complete.
      const RecordedCall& call = inquiry_.faultyCalls[differing - lead.turns.data()];
      if (call.returned) {
        clone.evidence.witness = differing->shown;
        clone.judgement = {Verdict::Differs, clone.judgement.domain};
      }
      Retrial retrial = trials_.retry(understudy, inquiry_.faultyCalls, lead.turns, validCalls_);
      lead.fixed = std::move(retrial.fixed);
      clone.trial.whyNoFix = std::move(retrial.whyNone);
      return true;
    }
    if (const Turn* failed = firstShowing(lead.turns, Showing::Fails)) {
      clone.trial.whyNoFix = "it " + failed->shown.outputs[1];
      return true;
    }
    clone.onFaulty = OnFaulty::Same;
    return firstShowing(lead.turns, Showing::Same) != nullptr &&
           firstShowing(lead.turns, Showing::Declines) == nullptr;
  }

  const Query& query_;
  profiler::Profiler& profiler_;
  FunctionId subject_;
  Inquiry inquiry_;
  std::vector<RecordedCall> validCalls_;
  Trials trials_;
};

}  // namespace

Inquiry inquire(const Query& query, profiler::Profiler& profiler, const store::Recordings& recordings,
                const Docket& docket, FunctionId subject) {
  return Inquirer(query, profiler, recordings, docket, subject).run();
}

}  // namespace saber::similarity
