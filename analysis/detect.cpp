#include "analysis/detect.h"

#include <fmt/format.h>

#include "analysis/function_lookup.h"
#include "analysis/ranking.h"
#include "core/error.h"
#include "host/parallel.h"
#include "similarity/scores.h"

namespace saber::analysis {
namespace {

using namespace similarity;
using Clock = std::chrono::steady_clock;
using driver::Driver;
using evidence::FunctionPair;

std::vector<FunctionId> worthRunning(const Program& program, const Result& result) {
  std::vector<FunctionId> functions;
  std::ranges::copy_if(program.functions(), std::back_inserter(functions), [&](FunctionId id) {
    const Function& function = program.function(id);
    return function.trivial.empty() && function.refusal.empty() &&
           result.functions[indexOf(id)].exclusion == Exclusion::None;
  });
  return functions;
}

// Studies the functions, records the studies in the result, and returns the functions that could be run.
Population study(const Program& program, Driver& driver, std::span<const FunctionId> functions,
                 Result& result) {
  driver.study(functions);
  std::vector<std::optional<Traits>> traits(functions.size());
  host::forEach(functions.size(), driver.jobs(), [&](std::size_t i, unsigned /*lane*/) {
    FunctionResult& function = result.functions[indexOf(functions[i])];
    function.study = &driver.studyOf(functions[i]);
    if (function.isAnalysed())
      traits[i] = traitsOf(*function.study, program.function(functions[i]).codeHash, function.isSubject);
  });
  Population population(result.functions.size());
  for (std::size_t i = 0; i < functions.size(); ++i) {
    if (traits[i]) population.add(functions[i], std::move(*traits[i]));
  }
  return population;
}

Result resultFor(const Program& program, const Settings& settings) {
  Result result = list(program, settings.exclusions);
  result.useCase = settings.useCase;
  result.scoring = scoringOf(settings);
  return result;
}

// Finding dead branches takes a process, so it is done only when an untaken branch decides the verdict.
similarity::Judgement judgeWithoutDeadBranches(Driver& driver, FunctionPair pair,
                                               evidence::Comparison& comparison) {
  for (;;) {
    const similarity::Judgement judgement =
        similarity::judge(comparison, driver.studyOf(pair[0]), driver.studyOf(pair[1]));
    if (!judgement.missing || judgement.missing->kind != evidence::MissingEvidence::Kind::UntakenBranch)
      return judgement;
    evidence::Side& side = comparison.sides[judgement.missing->side];
    const std::vector<bool> isDead = driver.deadBranches(pair[judgement.missing->side]);
    if (std::cmp_greater(side.own.total - side.own.covered, std::ranges::count(isDead, true))) {
      // Name a branch that can be taken, if the study knows of one.
      const std::vector<bool>& isTaken = driver.studyOf(pair[judgement.missing->side]).branches;
      for (std::uint32_t branch = 0; branch < isDead.size() && isDead.at(side.untakenBranch.value_or(0));
           ++branch) {
        if (!isDead[branch] && !isTaken[branch]) side.untakenBranch = branch;
      }
      return judgement;
    }
    side.untakenBranch.reset();
  }
}

std::vector<ComparedPair> runAndJudge(Driver& driver, std::span<const driver::CompareRequest> requests,
                                      evidence::Effort effort) {
  std::vector<evidence::Comparison> comparisons = driver.compare(requests, effort);
  std::vector<ComparedPair> compared;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    const FunctionPair pair = requests[i].pair;
    if (driver.shortfall().pairs.contains(pair)) continue;
    const similarity::Judgement judgement = judgeWithoutDeadBranches(driver, pair, comparisons[i]);
    compared.push_back({pair, std::move(comparisons[i]), judgement});
  }
  return compared;
}

// Runs each pair on its new inputs with the mapping that it has, which is quick. A pair that then differs or
// has a new caveat is compared again in full, because another mapping may hold.
std::vector<ComparedPair> retry(Driver& driver, std::span<const Retrial> retrials) {
  std::vector<driver::CompareRequest> requests;
  for (const auto& [compared, inputs] : retrials)
    requests.push_back({compared->pair, compared->comparison.mapping, inputs});
  const std::vector<evidence::Comparison> trials = driver.compare(requests, evidence::Effort::Tests);
  requests.clear();
  for (std::size_t i = 0; i < retrials.size(); ++i) {
    const auto& [compared, inputs] = retrials[i];
    const bool hasNewCaveat = std::ranges::any_of(evidence::kSides, [&](evidence::SideIndex side) {
      const auto& known = retrials[i].compared->comparison.sides[side].caveats;
      return std::ranges::any_of(trials[i].sides[side].caveats, [&](const evidence::Caveat& caveat) {
        return std::ranges::count(known, caveat.kind, &evidence::Caveat::kind) == 0;
      });
    });
    if (trials[i].witness || hasNewCaveat) requests.push_back({compared->pair, std::nullopt, inputs});
  }
  return runAndJudge(driver, requests, evidence::Effort::Usual);
}

}  // namespace

std::vector<ComparedPair> compareAndJudge(Driver& driver, std::span<const FunctionPair> pairs,
                                          evidence::Effort effort) {
  std::vector<driver::CompareRequest> requests;
  for (const FunctionPair pair : pairs) requests.push_back({pair});
  return runAndJudge(driver, requests, effort);
}

void addCost(Result& result, const Driver& driver, const driver::Shortfall& shortfall,
             Clock::time_point started) {
  if (shortfall.cause) result.undone = {*shortfall.cause, shortfall.functions.size(), shortfall.pairs.size()};
  result.stats.executions = driver.executions();
  result.stats.seconds = std::chrono::duration<double>(Clock::now() - started).count();
}

Result list(const Program& program, std::span<const Exclusion> exclusions) {
  Result result{.functions = std::vector<FunctionResult>(program.functions().size())};
  for (std::size_t i = 0; i < exclusions.size(); ++i) result.functions[i].exclusion = exclusions[i];
  return result;
}

Result studyAll(const Program& program, Driver& driver, std::span<const Exclusion> exclusions) {
  const auto started = Clock::now();
  Result result = list(program, exclusions);
  study(program, driver, worthRunning(program, result), result);
  addCost(result, driver, driver.shortfall(), started);
  return result;
}

Result detect(const Program& program, Driver& driver, const Settings& settings, MakePolicy makePolicy) {
  const auto started = Clock::now();
  Result result = resultFor(program, settings);
  const std::vector<bool> subjects = selectSubjects(program, settings.subjects);
  for (std::size_t i = 0; i < subjects.size(); ++i) result.functions[i].isSubject = subjects[i];

  const Population population = study(program, driver, worthRunning(program, result), result);
  const Query query{program, population, settings, result.scoring, driver.jobs()};
  findAndRank(
      query, *makePolicy(query),
      [&](std::span<const FunctionPair> pairs) { return compareAndJudge(driver, pairs); },
      [&](std::span<const Retrial> retrials) { return retry(driver, retrials); }, result);
  addCost(result, driver, driver.shortfall(), started);
  return result;
}

Result compare(const Program& program, Driver& driver, FunctionId subject, FunctionId candidate,
               const Settings& settings) {
  if (subject == candidate) {
    throw InputError(
        fmt::format("both names mean {}; give two different functions", program.function(subject).name));
  }
  const auto started = Clock::now();
  Result result = resultFor(program, settings);
  result.functions[indexOf(subject)].isSubject = true;
  const FunctionPair pair = similarity::ordered(subject, candidate);
  const Population population = study(program, driver, pair, result);
  if (population.members().size() == pair.size()) {
    const std::vector<ComparedPair> compared =
        compareAndJudge(driver, {&pair, 1}, evidence::Effort::Thorough);
    result.clones.push_back(cloneOf(population, subject, compared[0].partnerOf(subject), result.scoring));
    result.stats.pairs = 1;
  }
  addCost(result, driver, driver.shortfall(), started);
  return result;
}

}  // namespace saber::analysis
