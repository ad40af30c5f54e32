#include "similarity/detect.h"

#include <fmt/core.h>

#include <chrono>

#include "core/error.h"
#include "host/parallel.h"
#include "similarity/answer.h"
#include "similarity/catalog.h"
#include "similarity/names.h"
#include "similarity/scores.h"

namespace saber::similarity {
namespace {

using Clock = std::chrono::steady_clock;
using profiler::Profiler;

std::vector<FunctionId> untried(const Result& result) {
  std::vector<FunctionId> functions;
  for (std::size_t index = 0; index < result.functions.size(); ++index) {
    if (result.functions[index].status == Status::Untried)
      functions.push_back(static_cast<FunctionId>(index));
  }
  return functions;
}

Population study(const Program& program, Profiler& profiler, std::span<const FunctionId> functions,
                 Result& result) {
  profiler.study(functions);
  std::vector<std::optional<Traits>> traits(functions.size());
  host::forEach(functions.size(), profiler.jobs(), [&](std::size_t i, unsigned /*lane*/) {
    const profiler::Study& found = profiler.studyOf(functions[i]);
    FunctionEntry& entry = result.functions[indexOf(functions[i])];
    addStudy(entry, found);
    if (found.analysed())
      traits[i] = traitsOf(found, program.function(functions[i]).codeHash, entry.isSubject);
  });
  Population population(result.functions.size());
  for (std::size_t i = 0; i < functions.size(); ++i) {
    if (traits[i]) population.add(functions[i], std::move(*traits[i]));
  }
  return population;
}

std::vector<Finding> runPairs(Profiler& profiler, std::span<const Pair> pairs, profiler::Effort effort) {
  std::vector<profiler::Comparison> comparisons = profiler.compare(pairs, effort);
  std::vector<Finding> findings;
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    const Pair pair = pairs[index];
    if (profiler.shortfall().pairs.contains(pair)) continue;
    Judgement judgement = judge(comparisons[index], profiler.studyOf(pair[0]), profiler.studyOf(pair[1]));
    findings.push_back({pair, std::move(comparisons[index]), std::move(judgement)});
  }
  return findings;
}

Result resultFor(const Program& program, const Settings& settings) {
  Result result = catalog(program, settings.exclusions);
  result.useCase = settings.useCase;
  result.scoring = scoringOf(settings);
  return result;
}

void addCost(Result& result, const Profiler& profiler, Clock::time_point started) {
  if (const profiler::Shortfall& left = profiler.shortfall(); left.cause)
    result.undone = {*left.cause, left.functions.size(), left.pairs.size()};
  result.stats.executions = profiler.executions();
  result.stats.seconds = std::chrono::duration<double>(Clock::now() - started).count();
}

}  // namespace

Result list(const Program& program, std::span<const Exclusion> exclusions) {
  return catalog(program, exclusions);
}

Result survey(const Program& program, Profiler& profiler, std::span<const Exclusion> exclusions) {
  const auto started = Clock::now();
  Result result = catalog(program, exclusions);
  study(program, profiler, untried(result), result);
  addCost(result, profiler, started);
  return result;
}

Result detect(const Program& program, Profiler& profiler, const Settings& settings) {
  const auto started = Clock::now();
  Result result = resultFor(program, settings);
  const std::vector<bool> subjects = selectSubjects(program, settings.subjects);
  for (std::size_t index = 0; index < subjects.size(); ++index)
    result.functions[index].isSubject = subjects[index];

  const Population population = study(program, profiler, untried(result), result);
  answer(
      {program, population, settings, result.scoring, profiler.jobs()},
      [&](std::span<const Pair> pairs) { return runPairs(profiler, pairs, profiler::Effort::Usual); },
      result);
  addCost(result, profiler, started);
  return result;
}

Result compare(const Program& program, Profiler& profiler, FunctionId subject, FunctionId candidate,
               const Settings& settings) {
  if (subject == candidate) {
    throw InputError(
        fmt::format("both names mean {}; give two different functions", program.function(subject).name));
  }
  const auto started = Clock::now();
  Result result = resultFor(program, settings);
  result.functions[indexOf(subject)].isSubject = true;

  const Pair pair = ordered(subject, candidate);
  const Population population = study(program, profiler, pair, result);
  if (population.members().size() == pair.size()) {
    const std::vector<Finding> findings = runPairs(profiler, {&pair, 1}, profiler::Effort::Thorough);
    result.clones.push_back(cloneOf(population, subject, findings[0].partnerOf(subject), result.scoring));
    result.stats.pairs = 1;
  }
  addCost(result, profiler, started);
  return result;
}

}  // namespace saber::similarity
