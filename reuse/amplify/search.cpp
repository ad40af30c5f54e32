#include "reuse/amplify/search.h"

#include <algorithm>
#include <map>

#include "reuse/amplify/workers.h"

namespace saber::reuse {
namespace {

using profiler::Lore;
using profiler::Scenarios;

// A leg takes a few seconds.
constexpr std::size_t kLeastLegs = 2;
constexpr std::size_t kGoalsPerLeg = 6;
constexpr std::size_t kMostLegs = 12;

Lore survey(Workers& workers, std::span<const Quest> quests, const profiler::Surface* surface,
            std::uint64_t seed) {
  profiler::ScenarioJob job{.isSurvey = true, .surface = *surface};
  for (const Quest& quest : quests) {
    if (quest.surface == surface && !quest.goal.wanted.empty()) job.goals.push_back(quest.goal);
  }
  const std::size_t legs = std::min(kLeastLegs + job.goals.size() / kGoalsPerLeg, kMostLegs);
  for (std::size_t leg = 0; leg < legs && !job.goals.empty(); ++leg) {
    job.seed = mix(seed, leg);
    auto answers = workers.ask<Scenarios>("Exploring the interface", 1, [&](std::size_t) { return job; });
    auto* found = std::get_if<Scenarios>(&answers.front());
    if (!found) continue;  // another seed may keep clear of what ended the worker
    job.lore = std::move(found->lore);
    if (!found->isWorthGoingOn) break;
  }
  return std::move(job.lore);
}

}  // namespace

std::vector<std::variant<Scenarios, profiler::Failed>> searchForTests(const Program& program,
                                                                      store::Workspace& workspace,
                                                                      std::span<const Quest> quests,
                                                                      const profiler::Options& options) {
  Workers workers(program, workspace, options.jobs);
  std::map<const profiler::Surface*, Lore> lores;
  for (const Quest& quest : quests) {
    if (!lores.contains(quest.surface))
      lores[quest.surface] = survey(workers, quests, quest.surface, options.seed);
  }
  return workers.ask<Scenarios>("Looking for tests", quests.size(), [&](std::size_t i) {
    const auto& [goal, surface] = quests[i];
    const Lore& lore = lores.at(surface);
    profiler::ScenarioJob job{
        .goals = {goal}, .surface = *surface, .lore = {.recipes = lore.recipes}, .seed = options.seed};
    for (const profiler::Lead& lead : lore.leads) {
      if (lead.goal == goal.function) job.lore.leads.push_back(lead);
    }
    return job;
  });
}

}  // namespace saber::reuse
