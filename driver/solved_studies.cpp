// The part of Driver that gets a study past the branches at which its search has stalled.
#include <algorithm>
#include <tuple>

#include "driver/driver.h"
#include "driver/entry_points.h"

namespace saber::driver {
namespace {

using namespace evidence;

bool uses(const Study& study, InputOrigin origin) {
  return study.origins[indexOf(origin)] > 0;
}

// A model gives values to parameters and globals. It cannot be turned into assumed memory, or into the calls
// that make an object.
bool canUseModels(const Program& program, FunctionId id, const Study& study) {
  const bool hasPlainInputs = !study.assumesEverything() && uses(study, InputOrigin::Generated) &&
                              !uses(study, InputOrigin::Assumed) && !uses(study, InputOrigin::Built);
  return study.analysed() && (hasPlainInputs || !takesObjects(program, id));
}

// An assumed state may get past a hard branch too, but real inputs are better evidence.
auto meritOf(const Study& study) {
  return std::tuple(study.analysed(), std::ranges::count(study.branches, true), !study.assumesEverything(),
                    !uses(study, InputOrigin::Assumed));
}

}  // namespace

void Driver::solveForUntakenBranches(std::span<const FunctionId> studied, Planning planning,
                                     solver::Effort effort) {
  std::vector<BranchQuestion> questions;
  for (const FunctionId id : studied) {
    const Study& study = studyOf(id, planning);
    BranchQuestion question{id, {}, effort};
    for (std::uint32_t branch = 0; branch < study.plainBranches.size(); ++branch) {
      if (!study.plainBranches[branch]) question.branches.push_back(branch);
    }
    if (canUseModels(program_, id, study) && !question.branches.empty())
      questions.push_back(std::move(question));
  }
  const auto answers = solver_.reach(questions);

  SolvedInputs solved;
  std::vector<FunctionId> again;
  std::vector<KeyedStudy> earlier;
  for (std::size_t i = 0; i < questions.size(); ++i) {
    std::vector<Value> inputs;
    for (const solver::BranchAnswer& answer : answers[i]) appendInputs(answer.models, inputs);
    if (inputs.empty()) continue;
    KeyedStudy& entry = studies_.at({again.emplace_back(questions[i].function), planning});
    earlier.push_back(entry);
    entry.key = hashText(wire::encode(inputs), entry.key);
    solved[again.back()] = std::move(inputs);
  }
  if (!again.empty()) runStudies(again, planning, solved);

  for (std::size_t i = 0; i < again.size(); ++i) {
    KeyedStudy& entry = studies_.at({again[i], planning});
    if (meritOf(entry.study) <= meritOf(earlier[i].study)) entry = std::move(earlier[i]);
    shortfall_.functions.erase(again[i]);
  }
  for (std::size_t i = 0; i < questions.size(); ++i) {
    Study& study = studies_.at({questions[i].function, planning}).study;
    for (std::size_t at = 0; at < answers[i].size(); ++at) {
      // A call that skips a callee can take a dead branch.
      const bool isDead = answers[i][at].reachability == solver::Reachability::Dead;
      if (isDead && !study.branches[questions[i].branches[at]]) --study.reach.total;
    }
  }
}

}  // namespace saber::driver
