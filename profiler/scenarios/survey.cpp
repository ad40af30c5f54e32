#include "profiler/scenarios/survey.h"

#include <algorithm>

#include "core/wire.h"
#include "profiler/scenarios/campaign.h"

namespace saber::profiler {
namespace {

constexpr std::int64_t kLeg = 300'000'000;
constexpr std::int64_t kPatience = 30'000'000;  // without any new branch
constexpr std::size_t kLeadsToABranch = 3;      // each ends in another move, since some make no test

class Survey final : public Campaign {
public:
  Survey(Stage& stage, Composer& composer, const ScenarioJob& job)
      : Campaign(stage, composer, {.values = 4, .operands = 1, .extends = true}), job_(job) {
    const Program& program = stage.context.program;
    trails_.resize(program.branchCount());
    std::set<MoveId> roots;
    for (const Goal& goal : job.goals) {
      for (const std::uint32_t branch : goal.wanted)
        trails_[program.firstBranch(goal.function) + branch].goal = &goal;
      open_[&goal] = goal.anyWillDo ? 1 : goal.wanted.size();
      for (const Access& entry : goal.entries) {
        if (const auto move = stage.repertoire.find(entry)) roots.insert(*move);
      }
    }
    for (const MoveId root : roots) addRoot(root);
  }

  Scenarios run() {
    for (const Lead& lead : job_.lore.leads) resume({wire::decode<Script>(lead.script), lead.energy});
    const std::size_t known = reached_.branches().size();
    const std::size_t openBefore = openCount();
    const std::int64_t end = stage_.work + kLeg;
    for (std::size_t seen = SIZE_MAX;
         std::exchange(seen, reached_.branches().size()) != seen && stage_.work < end;)
      runUntil(stage_.work + kPatience);

    Scenarios found;
    const bool isLost =
        std::ranges::any_of(job_.goals, [&](const Goal& goal) { return !entered_.contains(&goal); });
    found.isWorthGoingOn = !isDone() && stage_.work >= end &&
                           (openCount() < openBefore || (isLost && reached_.branches().size() > known));
    for (const Kept& kept : kept_) found.lore.leads.push_back({wire::encode(kept.script), kept.energy});
    std::set<std::pair<FunctionId, std::string>> leads;
    for (const Trail& trail : trails_) {
      for (const Script& script : trail.scripts) leads.emplace(trail.goal->function, wire::encode(script));
    }
    for (const auto& [function, script] : leads) found.lore.leads.push_back({script, 0, function});
    for (const Recipe& recipe : composer_.recipes()) found.lore.recipes.push_back(wire::encode(recipe));
    return found;
  }

private:
  // Of one branch.
  struct Trail {
    const Goal* goal = nullptr;
    std::vector<Script> scripts;
  };

  std::size_t openCount() const {
    std::size_t count = 0;
    for (const auto& [goal, open] : open_) count += open;
    return count;
  }

  bool isOfInterest(const Act& /*act*/, const Take& /*take*/) const override { return true; }
  bool isDone() const override { return open_.empty(); }

  bool inspect(const Script& script, const Performance& performance) override {
    bool isNearAnOpenBranch = false;
    for (std::size_t i = 0; i < script.size() && performance.takes[i].completed; ++i) {
      for (const BranchHits& hits : performance.takes[i].branches) {
        Trail& trail = trails_[hits.branch];
        if (!trail.goal) continue;
        note(trail, std::span(script).first(i + 1));
        isNearAnOpenBranch |= i + 1 == script.size() && open_.contains(trail.goal);
      }
    }
    return isNearAnOpenBranch;
  }

  void note(Trail& trail, std::span<const Act> acts) {
    std::vector<Script>& scripts = trail.scripts;
    if (scripts.empty()) {
      entered_.insert(trail.goal);
      if (const auto open = open_.find(trail.goal); open != open_.end() && --open->second == 0)
        open_.erase(open);
    }
    const auto like =
        std::ranges::find(scripts, acts.back().move, [](const Script& of) { return of.back().move; });
    if (like == scripts.end() && scripts.size() < kLeadsToABranch)
      return void(scripts.emplace_back(acts.begin(), acts.end()));
    if (like != scripts.end() && acts.size() < like->size()) like->assign(acts.begin(), acts.end());
  }

  const ScenarioJob& job_;
  std::vector<Trail> trails_;
  std::map<const Goal*, std::size_t> open_;  // how many more of its branches are wanted, if any
  std::set<const Goal*> entered_;
};

}  // namespace

Scenarios survey(Stage& stage, const ScenarioJob& job) {
  Composer composer(stage, job.seed, {});
  for (const std::string& recipe : job.lore.recipes) composer.addRecipe(wire::decode<Recipe>(recipe));
  return Survey(stage, composer, job).run();
}

}  // namespace saber::profiler
