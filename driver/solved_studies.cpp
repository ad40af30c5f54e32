// The part of Driver that gets a study past the branches at which its search has stalled.
#include <algorithm>

#include "driver/driver.h"

namespace saber::driver {
namespace {

using namespace evidence;

// A model gives values to parameters and globals. It cannot yet be turned into assumed memory, or into the
// calls that make an object.
bool hasPlainInputs(const Study& study) {
  const std::uint32_t generated = study.origins[indexOf(InputOrigin::Generated)];
  return study.callForm != 0 && generated > 0 && study.origins[indexOf(InputOrigin::Assumed)] == 0 &&
         study.origins[indexOf(InputOrigin::Built)] == 0;
}

}  // namespace

void Driver::solveForUntakenBranches(std::span<const FunctionId> studied, Planning planning, solver::Effort effort) {
  std::vector<BranchQuestion> questions;
  for (const FunctionId id : studied) {
    const Study& study = studyOf(id, planning);
    BranchQuestion question{id, {}, effort};
    for (std::uint32_t branch = 0; branch < study.branches.size(); ++branch) {
      if (!study.branches[branch]) question.branches.push_back(branch);
    }
    if (study.analysed() && hasPlainInputs(study) && !question.branches.empty())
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
  runStudies(again, planning, solved);

  const auto covered = [](const Study& study) { return std::ranges::count(study.branches, true); };
  for (std::size_t i = 0; i < again.size(); ++i) {
    KeyedStudy& entry = studies_.at({again[i], planning});
    if (!entry.study.analysed() || covered(entry.study) <= covered(earlier[i].study))
      entry = std::move(earlier[i]);
    shortfall_.functions.erase(again[i]);
  }
  for (std::size_t i = 0; i < questions.size(); ++i) {
    studies_.at({questions[i].function, planning}).study.reach.total -=
        std::ranges::count(answers[i], solver::Reachability::Dead, &solver::BranchAnswer::reachability);
  }
}

}  // namespace saber::driver
