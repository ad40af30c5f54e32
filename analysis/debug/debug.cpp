#include "analysis/debug/debug.h"

#include <algorithm>
#include <chrono>
#include <numeric>

#include "analysis/debug/diagnosis.h"
#include "analysis/detect.h"
#include "analysis/function_lookup.h"
#include "analysis/judging.h"
#include "core/error.h"
#include "driver/recording/call_text.h"
#include "driver/recording/planner.h"

namespace saber::analysis::debug {
namespace {

using namespace evidence;

constexpr std::size_t kCallsShown = 3;
// Each search tries every function and reruns tests. A failing test of a large class has hundreds of
// suspects.
constexpr std::size_t kMostSearches = 16;

std::vector<bool> suspectedOf(const Program& program, const TestOutcomes& outcomes,
                              const Settings& settings) {
  std::vector<bool> suspected = selectSubjects(program, settings.subjects);
  for (const FunctionId id : program.functions()) {
    if (outcomes.suspiciousness(id) == 0) suspected[indexOf(id)] = false;
  }
  if (std::ranges::count(suspected, true) > 0) return suspected;
  throw InputError(
      settings.subjects.empty()
          ? "no faulty test called an indexed function; run `saber build` and `saber record` again"
          : "no faulty test called a function that --subject names; leave it out to see those that they did "
            "call");
}

bool isFixedBy(const Diagnosis& diagnosis, Hash test) {
  return std::ranges::any_of(diagnosis.clones,
                             [&](const TriedClone& tried) { return tried.fixed.contains(test); });
}

// Marks the clones that are fixes. A fix makes all of the subject's failing tests pass, except those that
// another subject is to blame for.
void markFixes(Diagnosis& diagnosis, const std::vector<Diagnosis>& all) {
  const auto isBlamedElsewhere = [&](Hash test) {
    return !isFixedBy(diagnosis, test) &&
           std::ranges::any_of(all, [&](const Diagnosis& other) { return isFixedBy(other, test); });
  };
  for (TriedClone& tried : diagnosis.clones) {
    if (tried.fixed.empty()) continue;
    FixTrial& trial = tried.trial;
    for (const auto& [key, classified] : diagnosis.tests) {
      if (tried.fixed.contains(key)) {
        trial.fixedTests.push_back(classified.test->name);
      } else if (classified.status == TestStatus::Failing && !isBlamedElsewhere(key)) {
        trial.whyNoFix = {Cause::TestStillFails, {classified.test->name}};
      }
    }
    std::ranges::sort(trial.fixedTests);
    if (!trial.whyNoFix) trial.onFaulty = OnFaulty::Fixes;
  }
}

void rankClones(Diagnosis& diagnosis, const Program& program, std::size_t top) {
  std::ranges::sort(diagnosis.clones, {}, [&](const TriedClone& tried) {
    const similarity::Clone& clone = tried.clone;
    return std::tuple(tried.trial.onFaulty != OnFaulty::Fixes, tried.trial.onFaulty == OnFaulty::Same,
                      tried.fixed.empty(), program.function(clone.candidate).complexity, -clone.score,
                      clone.candidate);
  });
  if (top > 0) diagnosis.clones.resize(std::min(diagnosis.clones.size(), top));
}

// The calls on which the best clones differ. If there are none, the first call of each test, which may be all
// that is known.
std::vector<std::size_t> callsWorthShowing(const Diagnosis& diagnosis) {
  std::vector<std::size_t> calls;
  for (const TriedClone& tried : diagnosis.clones) {
    for (std::size_t i = 0; i < tried.outcomes.size(); ++i) {
      const CandidateOutcome::Kind kind = tried.outcomes[i].kind;
      if (kind == CandidateOutcome::Kind::Differs || kind == CandidateOutcome::Kind::Fails)
        calls.push_back(i);
    }
  }
  if (calls.empty()) {
    calls.resize(diagnosis.faultyCalls.size());
    std::iota(calls.begin(), calls.end(), 0);
    std::ranges::sort(calls, {},
                      [&](std::size_t i) { return std::pair(diagnosis.faultyCalls[i].ordinal, i); });
  }
  return calls;
}

void showCalls(Diagnosis& diagnosis, const Program& program, layout::Layouts& layouts) {
  Suspect& suspect = diagnosis.suspect;
  for (const std::size_t i : callsWorthShowing(diagnosis)) {
    const RecordedCall& call = diagnosis.faultyCalls[i];
    recording::CallText text = recording::describe(program, layouts, suspect.function, call);
    if (std::ranges::count(suspect.calls, text.inputs, &FaultyCall::input) > 0) continue;
    for (TriedClone& tried : diagnosis.clones) tried.trial.outcomes.push_back(tried.outcomes[i]);
    suspect.calls.push_back(
        {diagnosis.tests.at(call.test).test->name, std::move(text.inputs), std::move(text.outputs)});
    if (suspect.calls.size() == kCallsShown) break;
  }
}

// The properties that the subject lacks and all of its fixes have. If it has no fix, all the clones that
// differ are used instead.
std::vector<std::string> lackedProperties(const Diagnosis& diagnosis) {
  if (diagnosis.clones.empty() || diagnosis.clones[0].trial.onFaulty == OnFaulty::Same) return {};
  const similarity::Clone& best = diagnosis.clones[0].clone;
  std::vector<std::string> lacked = best.ownProperties[1];
  for (const TriedClone& tried : diagnosis.clones) {
    if (tried.trial.onFaulty != diagnosis.clones[0].trial.onFaulty) continue;
    std::erase_if(lacked, [&](const std::string& property) {
      return std::ranges::count(tried.clone.ownProperties[1], property) == 0;
    });
  }
  return lacked;
}

// Gives each clone the verdict and minimised witness of an ordinary comparison, unless that comparison chose
// another mapping.
void addVerdicts(std::vector<Diagnosis>& diagnoses, driver::Driver& driver) {
  std::vector<FunctionPair> pairs;
  std::map<FunctionPair, TriedClone*> byPair;
  for (Diagnosis& diagnosis : diagnoses) {
    for (TriedClone& tried : diagnosis.clones)
      byPair[pairs.emplace_back(FunctionPair{tried.clone.subject, tried.clone.candidate})] = &tried;
  }
  for (auto& [pair, comparison, judgement] : compareAndJudge(driver, pairs)) {
    TriedClone& tried = *byPair.at(pair);
    const bool isSameMapping =
        std::ranges::is_permutation(comparison.inputs, tried.clone.comparison.inputs) &&
        std::ranges::is_permutation(comparison.outputs, tried.clone.comparison.outputs);
    if (!isSameMapping ||
        (judgement.verdict == similarity::Verdict::Equivalent && tried.trial.onFaulty != OnFaulty::Same))
      continue;
    tried.clone.judgement = judgement;
    tried.clone.comparison = std::move(comparison);
  }
}

bool hasFix(const Diagnosis& diagnosis) {
  return !diagnosis.clones.empty() && diagnosis.clones[0].trial.onFaulty == OnFaulty::Fixes;
}

driver::Shortfall shortfallOf(const std::vector<Diagnosis>& diagnoses, driver::Shortfall left) {
  for (const Diagnosis& diagnosis : diagnoses) {
    if (!diagnosis.halt) continue;
    left.cause = std::max(left.cause, diagnosis.halt);
    left.functions.insert(diagnosis.suspect.function);
  }
  return left;
}

}  // namespace

Result debug(const Program& program, driver::Driver& driver, const store::Recordings& recordings,
             const Settings& settings) {
  const auto started = std::chrono::steady_clock::now();
  const similarity::Scoring scoring = scoringOf(settings);
  const TestOutcomes outcomes(program, recordings, settings.faultyTests);
  const std::vector<bool> suspected = suspectedOf(program, outcomes, settings);

  Result result = studyAll(program, driver, settings.exclusions);
  result.useCase = UseCase::Debug;
  result.scoring = scoring;
  result.faultyTests = outcomes.faultyTests();
  similarity::Population population(result.functions.size());
  std::vector<std::tuple<double, std::int64_t, FunctionId>> suspects;
  for (const FunctionId id : program.functions()) {
    FunctionResult& entry = result.functions[indexOf(id)];
    entry.isSubject = suspected[indexOf(id)];
    const Function& function = program.function(id);
    if (!function.trivial.empty() || entry.exclusion == Exclusion::Test || recording::isTestCode(function))
      continue;
    if (entry.isAnalysed())
      population.add(id, similarity::traitsOf(*entry.study, function.codeHash, entry.isSubject));
    if (entry.isSubject)
      suspects.emplace_back(-outcomes.suspiciousness(id), -std::int64_t{function.complexity}, id);
  }

  // The likeliest first, in case the run is cut short.
  std::ranges::sort(suspects);
  std::vector<Diagnosis> diagnoses;

  std::size_t searches = 0;
  for (const auto& [suspiciousness, complexity, id] : suspects) {
    const Search search = searches < kMostSearches ? Search::ForClones : Search::None;
    diagnoses.push_back(
        diagnose({program, population, settings, scoring}, driver, recordings, outcomes, id, search));
    if (diagnoses.back().suspect.validInputs == 0) continue;
    ++searches;
    result.stats.pairs += population.members().size() - 1;
  }
  for (Diagnosis& diagnosis : diagnoses) markFixes(diagnosis, diagnoses);
  for (Diagnosis& diagnosis : diagnoses) rankClones(diagnosis, program, settings.top);
  std::ranges::sort(diagnoses, {}, [](const Diagnosis& diagnosis) {
    return std::tuple(!hasFix(diagnosis), -diagnosis.suspect.suspiciousness, diagnosis.suspect.function);
  });

  addVerdicts(diagnoses, driver);

  layout::Layouts layouts(program);
  for (Diagnosis& diagnosis : diagnoses) {
    showCalls(diagnosis, program, layouts);
    diagnosis.suspect.lackedProperties = lackedProperties(diagnosis);
    for (TriedClone& tried : diagnosis.clones) {
      diagnosis.suspect.trials[tried.clone.candidate] = std::move(tried.trial);
      result.clones.push_back(std::move(tried.clone));
    }
    result.suspects.push_back(std::move(diagnosis.suspect));
  }
  addCost(result, driver, shortfallOf(diagnoses, driver.shortfall()), started);
  return result;
}

}  // namespace saber::analysis::debug
