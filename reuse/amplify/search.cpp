#include "reuse/amplify/search.h"

#include <algorithm>
#include <map>

#include "driver/job_runner.h"

namespace saber::reuse {
namespace {

using evidence::SeedCorpus;
using evidence::TestSearchResult;

// One round of API exploration takes a few seconds.
constexpr std::size_t kMinRounds = 2;
constexpr std::size_t kGoalsPerRound = 6;
constexpr std::size_t kMaxRounds = 12;

SeedCorpus exploreApi(driver::JobRunner& runner, std::span<const GoalWithApi> goals,
                      const evidence::ApiSurface* surface, std::uint64_t seed) {
  evidence::TestSearchJob job{.isExploration = true, .surface = *surface};
  for (const GoalWithApi& target : goals) {
    if (target.surface == surface && !target.goal.wanted.empty()) job.goals.push_back(target.goal);
  }
  const std::size_t rounds = std::min(kMinRounds + job.goals.size() / kGoalsPerRound, kMaxRounds);
  for (std::size_t round = 0; round < rounds && !job.goals.empty(); ++round) {
    job.seed = mix(seed, round);
    auto answers =
        runner.run<evidence::TestSearchJob>({"Exploring the interface", 1}, [&](std::size_t) { return job; });
    std::optional<TestSearchResult>& found = answers.front().answer;
    if (!found) continue;  // another seed may avoid whatever ended the worker
    job.corpus = std::move(found->corpus);
    if (!found->shouldContinue) break;
  }
  return std::move(job.corpus);
}

}  // namespace

std::vector<driver::JobResult<TestSearchResult>> searchForTests(const Program& program,
                                                                store::Workspace& workspace,
                                                                std::span<const GoalWithApi> goals,
                                                                const driver::Options& options) {
  driver::JobRunner runner(program, workspace, options);
  std::map<const evidence::ApiSurface*, SeedCorpus> corpora;
  for (const GoalWithApi& target : goals) {
    if (!corpora.contains(target.surface))
      corpora[target.surface] = exploreApi(runner, goals, target.surface, options.seed);
  }
  return runner.run<evidence::TestSearchJob>({"Looking for tests", goals.size()}, [&](std::size_t i) {
    const auto& [goal, surface] = goals[i];
    const SeedCorpus& corpus = corpora.at(surface);
    evidence::TestSearchJob job{
        .goals = {goal}, .surface = *surface, .corpus = {.recipes = corpus.recipes}, .seed = options.seed};
    for (const evidence::Seed& seed : corpus.seeds) {
      if (seed.goal == goal.function) job.corpus.seeds.push_back(seed);
    }
    return job;
  });
}

std::vector<std::uint32_t> branchesOfRecordedCalls(driver::JobRunner& runner,
                                                   std::vector<FunctionId> functions) {
  std::erase_if(functions, [&](FunctionId id) { return runner.recordings().callsOf(id).empty(); });
  std::vector<std::uint32_t> branches;
  for (const auto& result : runner.run<evidence::RecordedBranchesJob>(
           {"Replaying tests", functions.size()},
           [&](std::size_t i) { return evidence::RecordedBranchesJob{functions[i]}; })) {
    if (result.answer) branches.insert(branches.end(), result.answer->begin(), result.answer->end());
  }
  return branches;
}

}  // namespace saber::reuse
