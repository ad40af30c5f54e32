#include "similarity/debug/debug.h"

#include <algorithm>
#include <chrono>
#include <numeric>

#include "core/error.h"
#include "profiler/recording/planner.h"
#include "profiler/recording/subjects.h"
#include "similarity/catalog.h"
#include "similarity/debug/inquiry.h"
#include "similarity/detect.h"
#include "similarity/names.h"

namespace saber::similarity {
namespace {

using profiler::Turn;

constexpr std::size_t kCallsShown = 3;

std::vector<bool> suspectedOf(const Program& program, const Docket& docket, const Settings& settings) {
  std::vector<bool> suspected = selectSubjects(program, settings.subjects);
  for (const FunctionId id : program.functions()) {
    if (docket.suspiciousness(id) == 0) suspected[indexOf(id)] = false;
  }
  if (std::ranges::count(suspected, true) > 0) return suspected;
  throw InputError(
      settings.subjects.empty()
          ? "no faulty test called an indexed function; run `saber build` and `saber record` again"
          : "no faulty test called a function that --subject names; leave it out to see those that they did "
            "call");
}

bool isFixedBy(const Inquiry& inquiry, Hash test) {
  return std::ranges::any_of(inquiry.leads, [&](const Lead& lead) { return lead.fixed.contains(test); });
}

// A fix makes all of the subject's failing tests pass, but for those that another subject is to blame for.
void awardFixes(Inquiry& inquiry, const std::vector<Inquiry>& all) {
  const auto isBlamedElsewhere = [&](Hash test) {
    return !isFixedBy(inquiry, test) &&
           std::ranges::any_of(all, [&](const Inquiry& other) { return isFixedBy(other, test); });
  };
  for (Lead& lead : inquiry.leads) {
    if (lead.fixed.empty()) continue;
    Trial& trial = lead.clone.trial;
    for (const auto& [key, judged] : inquiry.tests) {
      if (lead.fixed.contains(key)) {
        trial.fixedTests.push_back(judged.test->name);
      } else if (judged.standing == Standing::Failing && !isBlamedElsewhere(key)) {
        trial.whyNoFix = judged.test->name + " still fails";
      }
    }
    std::ranges::sort(trial.fixedTests);
    if (trial.whyNoFix.empty()) lead.clone.onFaulty = OnFaulty::Fixes;
  }
}

void rankLeads(Inquiry& inquiry, const Result& result, std::size_t top) {
  std::ranges::sort(inquiry.leads, {}, [&](const Lead& lead) {
    const Clone& clone = lead.clone;
    return std::tuple(clone.onFaulty != OnFaulty::Fixes, clone.onFaulty == OnFaulty::Same, lead.fixed.empty(),
                      result.function(clone.candidate).complexity, -clone.score, clone.candidate);
  });
  if (top > 0) inquiry.leads.resize(std::min(inquiry.leads.size(), top));
}

// Where the best clones differ. If none does, the first call of each test, which may be all that is known.
std::vector<std::size_t> callsWorthShowing(const Inquiry& inquiry) {
  std::vector<std::size_t> calls;
  for (const Lead& lead : inquiry.leads) {
    for (std::size_t i = 0; i < lead.turns.size(); ++i) {
      const Turn::Showing showing = lead.turns[i].showing;
      if (showing == Turn::Showing::Differs || showing == Turn::Showing::Fails) calls.push_back(i);
    }
  }
  if (calls.empty()) {
    calls.resize(inquiry.faultyCalls.size());
    std::iota(calls.begin(), calls.end(), 0);
    std::ranges::sort(calls, {}, [&](std::size_t i) { return std::pair(inquiry.faultyCalls[i].ordinal, i); });
  }
  return calls;
}

void showCalls(Inquiry& inquiry, const Program& program, layout::Layouts& layouts) {
  Suspect& suspect = inquiry.suspect;
  for (const std::size_t i : callsWorthShowing(inquiry)) {
    const RecordedCall& call = inquiry.faultyCalls[i];
    recording::CallText text = recording::describe(program, layouts, idOf(suspect.function), call);
    if (std::ranges::count(suspect.calls, text.inputs, &FaultyCall::input) > 0) continue;
    for (Lead& lead : inquiry.leads) {
      const Turn& turn = lead.turns[i];
      // A worker can tell why a call went wrong, and words it as it does the clones' outputs.
      const bool isKnown = turn.showing != Turn::Showing::Unknown;
      if (isKnown) text.outputs = turn.shown.outputs[0];
      lead.clone.trial.outputs.push_back(
          {isKnown ? turn.shown.outputs[1] : "was not run", turn.showing == Turn::Showing::Differs});
    }
    suspect.calls.push_back({inquiry.tests.at(call.test).test->name, std::move(text.inputs),
                             text.outputs.empty() ? "returns" : std::move(text.outputs)});
    if (suspect.calls.size() == kCallsShown) break;
  }
}

// Those that all of its fixes have; failing a fix, all the clones that differ.
std::vector<std::string> lackedProperties(const Inquiry& inquiry) {
  if (inquiry.leads.empty() || inquiry.leads[0].clone.onFaulty == OnFaulty::Same) return {};
  const Clone& best = inquiry.leads[0].clone;
  std::vector<std::string> lacked = best.ownProperties[1];
  for (const Lead& lead : inquiry.leads) {
    if (lead.clone.onFaulty != best.onFaulty) continue;
    std::erase_if(lacked, [&](const std::string& property) {
      return std::ranges::count(lead.clone.ownProperties[1], property) == 0;
    });
  }
  return lacked;
}

// The verdict is that of any other use case, with a minimised witness, unless that takes another mapping.
void addVerdicts(std::vector<Clone>& clones, profiler::Profiler& profiler) {
  std::vector<Pair> pairs;
  for (const Clone& clone : clones) pairs.push_back({idOf(clone.subject), idOf(clone.candidate)});
  std::vector<profiler::Comparison> comparisons = profiler.compare(pairs);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (profiler.shortfall().pairs.contains(pairs[i])) continue;
    profiler::Comparison& comparison = comparisons[i];
    Clone& clone = clones[i];
    Judgement judgement = judge(comparison, profiler.studyOf(pairs[i][0]), profiler.studyOf(pairs[i][1]));
    const bool isSameMapping = std::ranges::is_permutation(comparison.inputs, clone.evidence.inputs) &&
                               std::ranges::is_permutation(comparison.outputs, clone.evidence.outputs);
    if (!isSameMapping || (judgement.verdict == Verdict::Equivalent && clone.onFaulty != OnFaulty::Same))
      continue;
    clone.judgement = std::move(judgement);
    clone.evidence = std::move(comparison);
  }
}

bool hasFix(const Inquiry& inquiry) {
  return !inquiry.leads.empty() && inquiry.leads[0].clone.onFaulty == OnFaulty::Fixes;
}

std::optional<Undone> undoneIn(const std::vector<Inquiry>& inquiries, profiler::Shortfall left) {
  for (const Inquiry& inquiry : inquiries) {
    if (!inquiry.halt) continue;
    left.cause = std::max(left.cause, inquiry.halt);
    left.functions.insert(idOf(inquiry.suspect.function));
  }
  if (!left.cause) return std::nullopt;
  return Undone{*left.cause, left.functions.size(), left.pairs.size()};
}

}  // namespace

Result debug(const Program& program, profiler::Profiler& profiler, const store::Recordings& recordings,
             const Settings& settings) {
  const auto started = std::chrono::steady_clock::now();
  const Scoring scoring = scoringOf(settings);
  const Docket docket(program, recordings, settings.faultyTests);
  const std::vector<bool> suspected = suspectedOf(program, docket, settings);

  Result result = survey(program, profiler, settings.exclusions);
  result.useCase = UseCase::Debug;
  result.scoring = scoring;
  result.faultyTests = docket.faultyTests();
  Population population(result.functions.size());
  std::vector<std::pair<double, FunctionId>> suspects;
  for (const FunctionId id : program.functions()) {
    FunctionEntry& entry = result.functions[indexOf(id)];
    entry.isSubject = suspected[indexOf(id)];
    const bool isTest = entry.exclusion == Exclusion::Test || recording::isTestCode(program.function(id));
    if (entry.status == Status::Trivial || isTest) continue;
    if (entry.status == Status::Analysed)
      population.add(id, traitsOf(profiler.studyOf(id), program.function(id).codeHash, entry.isSubject));
    if (entry.isSubject) suspects.emplace_back(-docket.suspiciousness(id), id);
  }

  // The likeliest first, in case the run is cut short.
  std::ranges::sort(suspects);
  std::vector<Inquiry> inquiries;

  for (const auto& [rank, id] : suspects) {
    inquiries.push_back(inquire({program, population, settings, scoring}, profiler, recordings, docket, id));
    if (const FunctionEntry& entry = result.functions[indexOf(id)];
        entry.status == Status::Skipped && !inquiries.back().halt)
      inquiries.back().suspect.whyNoClones += ": " + entry.reason;
    if (inquiries.back().suspect.validInputs > 0) result.stats.pairs += population.members().size() - 1;
  }
  for (Inquiry& inquiry : inquiries) awardFixes(inquiry, inquiries);
  for (Inquiry& inquiry : inquiries) rankLeads(inquiry, result, settings.top);
  std::ranges::sort(inquiries, {}, [](const Inquiry& inquiry) {
    return std::tuple(!hasFix(inquiry), -inquiry.suspect.suspiciousness, inquiry.suspect.function);
  });

  layout::Layouts layouts(program);
  for (Inquiry& inquiry : inquiries) {
    showCalls(inquiry, program, layouts);
    inquiry.suspect.lackedProperties = lackedProperties(inquiry);
    result.suspects.push_back(inquiry.suspect);
    for (Lead& lead : inquiry.leads) result.clones.push_back(std::move(lead.clone));
  }
  addVerdicts(result.clones, profiler);
  result.undone = undoneIn(inquiries, profiler.shortfall());
  result.stats.executions = profiler.executions();
  result.stats.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
  return result;
}

}  // namespace saber::similarity
