#include "analysis/judging.h"

#include <algorithm>

#include "analysis/locale_caveat.h"
#include "analysis/proving.h"
#include "core/same_signature.h"

namespace saber::analysis {

using namespace similarity;
using driver::CompareRequest;
using driver::Driver;
using evidence::FunctionPair;

std::vector<ComparedPair> runAndJudge(Driver& driver, std::span<const CompareRequest> requests,
                                      evidence::Effort effort) {
  std::vector<evidence::Comparison> comparisons = driver.compare(requests, effort);
  consultSolver(driver, requests, effort, comparisons);
  std::vector<ComparedPair> compared;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    const FunctionPair pair = requests[i].pair;
    if (driver.shortfall().pairs.contains(pair)) continue;
    addLocaleCaveat(driver.program(), pair, comparisons[i]);
    const Judgement judgement = judge(comparisons[i], driver.studyOf(pair[0], requests[i].planning),
                                      driver.studyOf(pair[1], requests[i].planning));
    compared.push_back({pair, std::move(comparisons[i]), judgement});
  }
  return compared;
}

std::vector<ComparedPair> compareAndJudge(Driver& driver, std::span<const FunctionPair> pairs) {
  std::vector<CompareRequest> requests;
  for (const FunctionPair pair : pairs) {
    if (!driver.sharing().leavesToOthers(store::Stage::Compare, indexOf(pair[0]))) requests.push_back({pair});
  }
  return runAndJudge(driver, requests, evidence::Effort::Usual);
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
    if (showsMore(trials[i], compared->comparison))
      requests.push_back({compared->pair, std::nullopt, inputs});
  }
  return runAndJudge(driver, requests, evidence::Effort::Usual);
}

bool studyAssuming(Driver& driver, FunctionPair pair) {
  constexpr auto kAssumed = evidence::Planning::Assumed;
  driver.study(pair, kAssumed);
  const auto completes = [&](FunctionId id) { return driver.studyOf(id, kAssumed).analysed(); };
  const auto runs = [&](FunctionId id) {
    return completes(id) || driver.studyOf(id, kAssumed).skipped.cause == Cause::NoCallCompleted;
  };
  if (std::ranges::all_of(pair, completes)) return true;
  return std::ranges::any_of(pair, completes) && std::ranges::all_of(pair, runs) &&
         takeSameParameters(driver.program(), pair[0], pair[1]) &&
         haveSameResult(driver.program(), pair[0], pair[1]);
}

}  // namespace saber::analysis
