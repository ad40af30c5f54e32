#include "analysis/detect.h"

#include <fmt/format.h>

#include "analysis/function_lookup.h"
#include "analysis/judging.h"
#include "analysis/ranking.h"
#include "core/error.h"
#include "core/same_signature.h"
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

// Returns nothing if the two cannot be run together.
std::optional<ComparedPair> compareThoroughly(Driver& driver, FunctionPair pair) {
  const auto compareWith = [&](evidence::Planning planning) {
    const driver::CompareRequest request{.pair = pair, .planning = planning};
    return runAndJudge(driver, {&request, 1}, evidence::Effort::Thorough).at(0);
  };
  std::optional<ComparedPair> compared;
  if (driver.studyOf(pair[0]).analysed() && driver.studyOf(pair[1]).analysed())
    compared = compareWith(evidence::Planning::Best);
  if (compared &&
      (compared->judgement.verdict != Verdict::Inconclusive ||
       (driver.studyOf(pair[0]).assumesEverything() && driver.studyOf(pair[1]).assumesEverything()) ||
       driver.studyOf(pair[0]).varies || driver.studyOf(pair[1]).varies))
    return compared;
  // Assumed memory can reach what generated values cannot, and can run a function that never completes.
  if (!takeSameParameters(driver.program(), pair[0], pair[1]) || !studyAssuming(driver, pair))
    return compared;
  ComparedPair assuming = compareWith(evidence::Planning::Assumed);
  const bool showsDifference = assuming.comparison.witness || assuming.comparison.hasCaveats();
  if (!compared) return showsDifference ? std::optional(assuming) : std::nullopt;
  // Assumed memory is compared byte by byte. If the two agreed as values and now seldom agree, they differ in
  // bytes that no caller reads, such as a capacity.
  constexpr double kSeldom = 0.3;
  const bool contradictsValues = compared->comparison.beyondChance.isBeyondChance() &&
                                 assuming.comparison.witness && assuming.comparison.agreement < kSeldom;
  const bool isTelling =
      showsDifference && !contradictsValues && assuming.judgement.verdict != Verdict::Inconclusive;
  return isTelling ? assuming : compared;
}

}  // namespace

void addCost(Result& result, const Driver& driver, const driver::Shortfall& shortfall,
             Clock::time_point started) {
  if (shortfall.cause) result.undone = {*shortfall.cause, shortfall.functions.size(), shortfall.pairs.size()};
  result.stats.executions = driver.executions();
  result.stats.hasLostJobs = driver.hasLostJobs();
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

void studyOwnShare(const Program& program, Driver& driver, std::span<const Exclusion> exclusions) {
  driver.studyOwnShare(worthRunning(program, list(program, exclusions)));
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
  driver.study(pair, evidence::Planning::Best, solver::Effort::Full);
  study(program, driver, pair, result);
  if (const std::optional<ComparedPair> compared = compareThoroughly(driver, pair)) {
    Population population(result.functions.size());
    for (const FunctionId id : pair)
      population.add(id, traitsOf(driver.studyOf(id), program.function(id).codeHash, id == subject));
    result.clones.push_back(cloneOf(population, subject, compared->partnerOf(subject), result.scoring));
    result.stats.pairs = 1;
  }
  addCost(result, driver, driver.shortfall(), started);
  return result;
}

}  // namespace saber::analysis
