#include "reuse/amplify/solved_branches.h"

#include <algorithm>

#include "driver/solver.h"

namespace saber::reuse {

void solveBranches(const Program& program, store::Workspace& workspace, const driver::Options& options,
                   std::span<FunctionBranches> functions) {
  std::vector<driver::BranchQuestion> questions;
  for (const FunctionBranches& function : functions) {
    const bool isAnyChosen = std::ranges::any_of(function.branches, &BranchState::isWanted);
    questions.push_back({function.id, {}, solver::Effort::Full});
    for (std::uint32_t i = 0; i < function.branches.size(); ++i) {
      const BranchState& branch = function.branches[i];
      if (isAnyChosen ? branch.isWanted : !branch.wasCovered) questions.back().branches.push_back(i);
    }
  }
  const driver::FunctionKeys keys(program);
  const auto answers =
      driver::Solver(program, keys, workspace, options, store::CacheScope::Private).reach(questions);
  for (std::size_t i = 0; i < functions.size(); ++i) {
    for (std::size_t at = 0; at < answers[i].size(); ++at) {
      BranchState& branch = functions[i].branches[questions[i].branches[at]];
      branch.isDead = answers[i][at].reachability == solver::Reachability::Dead;
      driver::appendInputs(answers[i][at].models, branch.solvedInputs);
    }
  }
}

}  // namespace saber::reuse
