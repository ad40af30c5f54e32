#include "profiler/pairs/search_aim.h"

#include <algorithm>

namespace saber::profiler::pairs {
namespace {

using namespace evidence;

constexpr std::size_t kMostPaths = 64;

}  // namespace

SearchAim::SearchAim(const PairRunner& runner, const std::array<std::vector<Goal>, 2>& goals)
    : runner_(runner) {
  for (const SideIndex side : kSides) {
    for (const auto [function, branch] : goals[side])
      branches_[side].push_back(runner[side].harness.context().program.firstBranch(function) + branch);
  }
}

bool SearchAim::missedEdit() const {
  // A call that fails may do so on an edited line before it has taken any branch.
  const auto hasNoBranches = [&](SideIndex side) { return runner_.run(side).call.branches.empty(); };
  if ((branches_[0].empty() && branches_[1].empty()) || std::ranges::any_of(kSides, hasNoBranches))
    return false;
  return std::ranges::none_of(kSides, [&](SideIndex side) {
    const study::Run& run = runner_.run(side);
    // The branches of earlier calls, and of the calls that made an object, are not recorded.
    const bool hadOtherCalls = !runner_.circumstances(side).earlierInputs.empty() ||
                               std::ranges::count(run.input.items, ValueKind::Calls, &Value::kind) > 0;
    return hadOtherCalls ||
           std::ranges::find_first_of(run.call.branches, branches_[side], {},
                                      &execution::BranchHits::branch) != run.call.branches.end();
  });
}

bool SearchAim::favoursLastInput(bool tookNewBranch) {
  if (branches_[0].empty() && branches_[1].empty()) return false;
  std::array<Hash, 2> paths{};
  bool takesOwnBranch = false;
  for (const SideIndex side : kSides) {
    const execution::Harness& harness = runner_[side].harness;
    const std::uint32_t firstOwn = harness.context().program.firstBranch(harness.id());
    for (const auto [branch, hits] : runner_.run(side).call.branches) {
      const auto goal = std::ranges::find(branches_[side], branch);
      if (goal != branches_[side].end()) paths[side] += mix(goal - branches_[side].begin(), hits);
      takesOwnBranch |= branch - firstOwn < harness.function().branches.size();
    }
  }
  // Until an input has arrived, any progress may lead there.
  if (paths == std::array<Hash, 2>{}) return paths_.empty() && tookNewBranch && takesOwnBranch;
  const bool pathsPart = branches_[0].size() == branches_[1].size() && paths[0] != paths[1];
  const std::size_t most = pathsPart ? kMostPaths : kMostPaths / 4;
  return (paths_.size() < most && paths_.insert(mix(paths[0], paths[1])).second) || tookNewBranch;
}

}  // namespace saber::profiler::pairs
