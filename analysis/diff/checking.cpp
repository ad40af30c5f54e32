#include "analysis/diff/checking.h"

#include <algorithm>
#include <map>

#include "analysis/diff/conclusion.h"
#include "analysis/judging.h"
#include "core/same_signature.h"
#include "driver/entry_points.h"
#include "host/parallel.h"

namespace saber::diff {
namespace {

using evidence::Effort;
using evidence::FunctionPair;
using evidence::kSides;
using evidence::Planning;
using evidence::SideIndex;

// How many other functions are compared for one edit.
constexpr std::size_t kMostCallersRun = 4;
constexpr std::size_t kMostObserversRun = 32;
constexpr std::size_t kMostPublicCallsSought = 2;

// A comparison to make for an edit.
struct Task {
  EditEvidence* evidence;
  FunctionPair pair;
  Planning planning;
};

bool isDifferenceAssumed(const evidence::Comparison& comparison) {
  if (comparison.witness) return comparison.isWitnessAssumed;
  return std::ranges::all_of(comparison.sides, [](const evidence::Side& side) {
    return std::ranges::all_of(side.caveats, evidence::needsAssumedState);
  });
}

class Checker {
public:
  Checker(driver::Driver& driver, const Pairing& pairing, const Callers& callers)
      : driver_(driver), program_(driver.program()), pairing_(pairing), callers_(callers), types_(program_) {}

  std::vector<Change> check(std::span<const Edit> edits, const LineTableOf& lineTableOf) {
    evidence_.resize(edits.size());
    host::forEach(edits.size(), driver_.jobs(),
                  [&](std::size_t i, unsigned /*lane*/) { evidence_[i] = prepare(edits[i], lineTableOf); });
    runStep(&Checker::addFirstTask, Effort::UnderCondition);
    runStep(&Checker::addAssumingTask, Effort::UnderCondition);
    runStep(&Checker::addTasksOfOthers, Effort::UnderCondition);
    runStep(&Checker::addLongerTasks, Effort::Thorough);
    runStep(&Checker::addPublicCallTasks, Effort::Short);

    std::vector<Change> changes;
    for (const EditEvidence& evidence : evidence_) changes.push_back(conclude(evidence));
    addUnexplainedDifferences(changes);
    return changes;
  }

private:
  using Step = void (Checker::*)(EditEvidence&, const Change&);

  EditEvidence prepare(const Edit& edit, const LineTableOf& lineTableOf) const {
    const auto [older, newer] = edit.pair;
    const Function& function = program_.function(newer);
    EditEvidence evidence{.edit = edit,
                          .lines = findChangedLines(program_, pairing_, edit.pair, lineTableOf),
                          .isPublic = isPublic(function),
                          .keepsParameters = takeSameParameters(program_, older, newer),
                          .handledType = types_.handledBy(newer),
                          .owner = types_.ofOwner(newer),
                          .canChangeObject = function.takesObject() && !function.isConst &&
                                             function.kind != FunctionKind::Destructor};
    if (!callers_.hasUncomparableCaller(newer)) evidence.directCallers = callers_.direct(newer);
    if (evidence.owner.change != LayoutChange::None && evidence.canChangeObject)
      evidence.classObservers = callers_.observersOfClass(newer);
    return evidence;
  }

  // Asks `step` for the tasks of each edit, given what is concluded so far, and runs them together.
  void runStep(Step step, Effort effort) {
    tasks_.clear();
    for (EditEvidence& evidence : evidence_) {
      Change change = conclude(evidence);
      if (lacksCoverage(change) && findDeadGoals(evidence)) change = conclude(evidence);
      (this->*step)(evidence, change);
    }
    for (const Planning planning : {Planning::Best, Planning::Built, Planning::Assumed}) {
      std::vector<FunctionId> functions;
      for (const Task& task : tasks_) {
        if (task.planning == planning) functions.insert(functions.end(), task.pair.begin(), task.pair.end());
      }
      driver_.study(functions, planning);
    }
    std::erase_if(tasks_, [&](const Task& task) { return !canRun(task); });
    std::vector<driver::CompareRequest> requests;
    for (const Task& task : tasks_)
      requests.push_back({.pair = task.pair, .planning = task.planning, .goals = task.evidence->lines.goals});
    std::vector<similarity::ComparedPair> compared = analysis::runAndJudge(driver_, requests, effort);
    auto next = compared.begin();
    for (const Task& task : tasks_) {
      if (!driver_.shortfall().pairs.contains(task.pair)) addTrial(task, std::move(*next++));
    }
  }

  static bool lacksCoverage(const Change& change) {
    return change.status == Status::Unchecked &&
           (change.doubt.kind == Doubt::Kind::LineNotRun || change.doubt.kind == Doubt::Kind::BranchNotTaken);
  }

  // Asks the solver which goals no input can take. Returns false if it has been asked before.
  bool findDeadGoals(EditEvidence& evidence) {
    if (!evidence.isGoalDead[kOld].empty() || !evidence.isGoalDead[kNew].empty()) return false;
    for (const SideIndex side : kSides) {
      const std::vector<evidence::Goal>& goals = evidence.lines.goals[side];
      std::map<FunctionId, std::vector<std::size_t>> byFunction;
      for (std::size_t goal = 0; goal < goals.size(); ++goal)
        byFunction[goals[goal].function].push_back(goal);
      evidence.isGoalDead[side].resize(goals.size());
      for (const auto& [function, own] : byFunction) {
        driver::BranchQuestion question{.function = function, .effort = solver::Effort::Quick};
        for (const std::size_t goal : own) question.branches.push_back(goals[goal].branch);
        const std::vector<solver::BranchAnswer> answers = driver_.solver().reach({&question, 1}).front();
        for (std::size_t i = 0; i < own.size(); ++i)
          evidence.isGoalDead[side][own[i]] = answers[i].reachability == solver::Reachability::Dead;
      }
    }
    return true;
  }

  void addTask(EditEvidence& evidence, FunctionId newer) {
    const bool isLaidOutAlike = types_.handledBy(newer).change == LayoutChange::None;
    tasks_.push_back(
        {&evidence, {*pairing_.partnerOf(newer), newer}, isLaidOutAlike ? Planning::Best : Planning::Built});
  }

  void addFirstTask(EditEvidence& evidence, const Change& /*change*/) {
    addTask(evidence, evidence.edit.pair[kNew]);
  }

  // Assumed memory can reach what generated values cannot, and can run a function that never completes. It
  // also shows all that a call writes, where the fields of a built object may hide some of it.
  void addAssumingTask(EditEvidence& evidence, const Change& change) {
    const bool mayHideWrites = change.status == Status::Same && change.grounds != Grounds::Proof &&
                               evidence.handledType.change == LayoutChange::None &&
                               driver::takesObjects(program_, evidence.edit.pair[kNew]);
    if ((change.status != Status::Unchecked && !mayHideWrites) || !evidence.keepsParameters ||
        evidence.handledType.change == LayoutChange::Rearranged)
      return;
    const auto assumedAll = [&](const Trial& trial) {
      return std::ranges::all_of(
          trial.pair, [&](FunctionId id) { return driver_.studyOf(id, trial.planning).assumesEverything(); });
    };
    if (std::ranges::none_of(evidence.ownTrials, assumedAll))
      tasks_.push_back({&evidence, evidence.edit.pair, Planning::Assumed});
  }

  void addTasksOfOthers(EditEvidence& evidence, const Change& change) {
    std::vector<FunctionId> others;
    const auto add = [&](const std::vector<FunctionId>& functions, std::size_t most) {
      for (const FunctionId id : std::span(functions).first(std::min(most, functions.size()))) {
        if (std::ranges::count(others, id) == 0) others.push_back(id);
      }
    };
    if (change.status == Status::Unchecked) {
      add(callers_.direct(evidence.edit.pair[kNew]), kMostCallersRun);
      add(evidence.classObservers, kMostObserversRun);
    } else if (change.status == Status::Changed && !evidence.isPublic && !change.trial->isAssumed &&
               evidence.directCallers.size() <= kMostCallersRun) {
      add(evidence.directCallers, kMostCallersRun);
    }
    for (const FunctionId id : others) addTask(evidence, id);
  }

  // Unless it is proved, nothing is `same` before the longest search has found no difference.
  void addLongerTasks(EditEvidence& evidence, const Change& change) {
    if (change.status == Status::Same && change.grounds == Grounds::CallersUnaffected) {
      for (const FunctionId id : evidence.directCallers) addTask(evidence, id);
    } else if (change.status == Status::Same && change.grounds != Grounds::Proof) {
      tasks_.push_back({&evidence, change.trial->pair, change.trial->planning});
    } else if (lacksCoverage(change) && !evidence.ownTrials.empty()) {
      tasks_.push_back({&evidence, evidence.edit.pair, evidence.ownTrials.back().planning});
      const std::vector<FunctionId> entries = callers_.entryPoints(evidence.edit.pair[kNew]);
      if (!entries.empty()) addTask(evidence, entries.front());
    }
  }

  void addPublicCallTasks(EditEvidence& evidence, const Change& change) {
    const auto isRealPublicCall = [](const std::optional<Trial>& trial) {
      return trial && trial->isPublic && !trial->isAssumed;
    };
    if (change.status != Status::Changed || isRealPublicCall(change.trial) ||
        isRealPublicCall(change.publicCall))
      return;
    std::vector<FunctionId> callers = callers_.nearestPublic(evidence.edit.pair[kNew]);
    // An entry point makes its own state, so its witness is seldom assumed.
    if (const std::vector<FunctionId> entries = callers_.entryPoints(evidence.edit.pair[kNew]);
        !entries.empty()) {
      std::erase(callers, entries.front());
      callers.insert(callers.begin(), entries.front());
    }
    callers.resize(std::min(callers.size(), kMostPublicCallsSought));
    for (const FunctionId id : callers) {
      const auto isOfCaller = [&](const Trial& trial) { return trial.pair[kNew] == id; };
      if (std::ranges::none_of(evidence.otherTrials, isOfCaller) && !reachesOtherEdit(id, evidence))
        addTask(evidence, id);
    }
  }

  // On assumed memory, one revision that never completes can be given the inputs of the other.
  bool canRun(const Task& task) const {
    const std::array studies{&driver_.studyOf(task.pair[kOld], task.planning),
                             &driver_.studyOf(task.pair[kNew], task.planning)};
    for (const SideIndex side : kSides) {
      const Reason& skipped = studies[side]->skipped;
      const bool takesOthersInputs = task.planning == Planning::Assumed &&
                                     skipped.cause == Cause::NoCallCompleted &&
                                     studies[evidence::otherSide(side)]->analysed() &&
                                     haveSameResult(program_, task.pair[kOld], task.pair[kNew]);
      if (!skipped || takesOthersInputs) continue;
      if (task.pair != task.evidence->edit.pair) return false;
      const bool needsAssumedState =
          task.planning == Planning::Built && skipped.cause == Cause::NeedsAssumedState;
      task.evidence->whyNotRun = {
          .kind = needsAssumedState ? Doubt::Kind::FieldsChanged : Doubt::Kind::CannotRun,
          .side = side,
          .name = task.evidence->handledType.name,
          .reason = skipped};
      return false;
    }
    return true;
  }

  void addTrial(const Task& task, similarity::ComparedPair compared) {
    Trial trial{task.pair, task.planning, std::move(compared.comparison), compared.judgement,
                isPublic(program_.function(task.pair[kNew]))};
    trial.isAssumed = trial.showsDifference() && isDifferenceAssumed(trial.comparison);
    EditEvidence& evidence = *task.evidence;
    if (task.pair == evidence.edit.pair) return evidence.ownTrials.push_back(std::move(trial));
    const bool isAmbiguous = trial.showsDifference() && reachesOtherEdit(task.pair[kNew], evidence);
    (isAmbiguous ? evidence.ambiguousTrials : evidence.otherTrials).push_back(std::move(trial));
  }

  // Whether a difference in `other` may come from an edit that is not known to be harmless. The objects that
  // it takes are made by the methods of their class, so those count too.
  bool reachesOtherEdit(FunctionId other, const EditEvidence& own) const {
    const std::vector<FunctionId> reached = program_.reach(other).functions;
    const std::vector<FunctionId> covered = program_.reach(own.edit.pair[kNew]).functions;
    return std::ranges::any_of(evidence_, [&](const EditEvidence& evidence) {
      const FunctionId edited = evidence.edit.pair[kNew];
      const bool mayRun =
          std::ranges::count(reached, edited) > 0 || std::ranges::count(evidence.classObservers, other) > 0;
      return mayRun && std::ranges::count(covered, edited) == 0 && conclude(evidence).status != Status::Same;
    });
  }

  void addUnexplainedDifferences(std::vector<Change>& changes) const {
    for (const EditEvidence& evidence : evidence_) {
      for (const Trial& trial : evidence.ambiguousTrials) {
        const std::vector<FunctionId> reached = program_.reach(trial.pair[kNew]).functions;
        const auto explainsIt = [&](const Change& change) {
          return change.status == Status::Changed && std::ranges::count(reached, change.function()) > 0;
        };
        if (trial.isAssumed || std::ranges::any_of(changes, explainsIt)) continue;
        std::erase_if(changes, [&](const Change& change) { return change.function() == trial.pair[kNew]; });
        changes.push_back({.functions = {trial.pair[kOld], trial.pair[kNew]},
                           .status = Status::Changed,
                           .trial = trial,
                           .isFix = isFix(trial.comparison)});
      }
    }
  }

  driver::Driver& driver_;
  const Program& program_;
  const Pairing& pairing_;
  const Callers& callers_;
  ChangedTypes types_;
  std::vector<EditEvidence> evidence_;
  std::vector<Task> tasks_;  // of the current step
};

}  // namespace

std::vector<Change> checkEdits(driver::Driver& driver, const Pairing& pairing, const Callers& callers,
                               std::span<const Edit> edits, const LineTableOf& lineTableOf) {
  return Checker(driver, pairing, callers).check(edits, lineTableOf);
}

}  // namespace saber::diff
