#include "profiler/sequences/api_exploration.h"

#include <algorithm>

#include "core/wire.h"
#include "profiler/sequences/sequence_fuzzer.h"

namespace saber::profiler::sequences {
namespace {

constexpr std::int64_t kWorkPerRound = 300'000'000;
constexpr std::int64_t kMaxWorkWithoutProgress = 30'000'000;  // stop after this much work with no new branch
// Each seed of a branch ends in a different call, because some calls do not lead to a valid test.
constexpr std::size_t kSeedsPerBranch = 3;

class ApiExploration final : public SequenceFuzzer {
public:
  ApiExploration(SequenceContext& shared, SequenceMutator& mutator, const evidence::TestSearchJob& job)
      : SequenceFuzzer(shared, mutator, {.values = 4, .operands = 1, .extends = true}), job_(job) {
    const Program& program = shared.context.program;
    seedsByBranch_.resize(program.branchCount());
    std::set<StepKindId> roots;
    for (const evidence::BranchGoal& goal : job.goals) {
      for (const std::uint32_t branch : goal.wanted)
        seedsByBranch_[program.firstBranch(goal.function) + branch].goal = &goal;
      open_[&goal] = goal.anyBranchSuffices ? 1 : goal.wanted.size();
      for (const evidence::ApiFunction& entry : goal.entries) {
        if (const auto kind = shared.catalog.find(entry)) roots.insert(*kind);
      }
    }
    for (const StepKindId root : roots) addRoot(root);
  }

  evidence::TestSearchResult run() {
    for (const evidence::Seed& seed : job_.corpus.seeds)
      resume(wire::decode<CallSequence>(seed.sequence), seed.energy);
    const std::size_t known = reached_.branches().size();
    const std::size_t openBefore = openCount();
    const std::int64_t end = shared_.work + kWorkPerRound;
    for (std::size_t seen = SIZE_MAX;
         std::exchange(seen, reached_.branches().size()) != seen && shared_.work < end;)
      runUntil(shared_.work + kMaxWorkWithoutProgress);

    evidence::TestSearchResult found;
    const bool hasUnreachedGoal = std::ranges::any_of(
        job_.goals, [&](const evidence::BranchGoal& goal) { return !entered_.contains(&goal); });
    found.shouldContinue =
        !isDone() && shared_.work >= end &&
        (openCount() < openBefore || (hasUnreachedGoal && reached_.branches().size() > known));
    for (const auto& [sequence, energy] : loop_.corpus())
      found.corpus.seeds.push_back({wire::encode(sequence), energy});
    std::set<std::pair<FunctionId, std::string>> seeds;
    for (const BranchSeeds& branchSeeds : seedsByBranch_) {
      for (const CallSequence& sequence : branchSeeds.sequences)
        seeds.emplace(branchSeeds.goal->function, wire::encode(sequence));
    }
    for (const auto& [function, sequence] : seeds) found.corpus.seeds.push_back({sequence, 0, function});
    for (const Recipe& recipe : mutator_.recipes()) found.corpus.recipes.push_back(wire::encode(recipe));
    return found;
  }

private:
  // The sequences that reach one branch.
  struct BranchSeeds {
    const evidence::BranchGoal* goal = nullptr;
    std::vector<CallSequence> sequences;
  };

  std::size_t openCount() const {
    std::size_t count = 0;
    for (const auto& [goal, open] : open_) count += open;
    return count;
  }

  bool isOfInterest(const CallStep& /*step*/, const StepResult& /*result*/) const override { return true; }
  bool isDone() const override { return open_.empty(); }

  bool inspect(const CallSequence& sequence, const SequenceRunner& runner) override {
    bool isNearAnOpenBranch = false;
    for (std::size_t i = 0; i < sequence.size() && runner.results[i].completed; ++i) {
      for (const execution::BranchHits& hits : runner.results[i].branches) {
        BranchSeeds& branchSeeds = seedsByBranch_[hits.branch];
        if (!branchSeeds.goal) continue;
        note(branchSeeds, std::span(sequence).first(i + 1));
        isNearAnOpenBranch |= i + 1 == sequence.size() && open_.contains(branchSeeds.goal);
      }
    }
    return isNearAnOpenBranch;
  }

  void note(BranchSeeds& branchSeeds, std::span<const CallStep> steps) {
    std::vector<CallSequence>& sequences = branchSeeds.sequences;
    if (sequences.empty()) {
      entered_.insert(branchSeeds.goal);
      if (const auto open = open_.find(branchSeeds.goal); open != open_.end() && --open->second == 0)
        open_.erase(open);
    }
    const auto like = std::ranges::find(sequences, steps.back().kind,
                                        [](const CallSequence& of) { return of.back().kind; });
    if (like == sequences.end() && sequences.size() < kSeedsPerBranch)
      return void(sequences.emplace_back(steps.begin(), steps.end()));
    if (like != sequences.end() && steps.size() < like->size()) like->assign(steps.begin(), steps.end());
  }

  const evidence::TestSearchJob& job_;
  std::vector<BranchSeeds> seedsByBranch_;
  // For each unfinished goal, how many more of its branches are wanted.
  std::map<const evidence::BranchGoal*, std::size_t> open_;
  std::set<const evidence::BranchGoal*> entered_;
};

}  // namespace

evidence::TestSearchResult exploreApi(SequenceContext& shared, const evidence::TestSearchJob& job) {
  SequenceMutator mutator(shared, job.seed, {});
  for (const std::string& recipe : job.corpus.recipes) mutator.addRecipe(wire::decode<Recipe>(recipe));
  return ApiExploration(shared, mutator, job).run();
}

}  // namespace saber::profiler::sequences
