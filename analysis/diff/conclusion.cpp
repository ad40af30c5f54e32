#include "analysis/diff/conclusion.h"

#include <algorithm>

namespace saber::diff {
namespace {

using evidence::CaveatKind;
using evidence::Comparison;
using evidence::kSides;
using evidence::MissingEvidence;
using evidence::SideIndex;

// Why the agreement in a comparison says nothing about the inputs that it ran.
std::optional<Doubt> flawOf(const Comparison& comparison) {
  const auto lacks = [](MissingEvidence::Kind kind, SideIndex side = kNew) {
    return Doubt{.kind = Doubt::Kind::MissingEvidence, .missing = {kind, side}};
  };
  using enum MissingEvidence::Kind;
  if (!comparison.mapped()) return lacks(NoMapping);
  if (comparison.outsideCallsDiffer) return lacks(DifferentOutsideCalls);
  if (comparison.unstable) return lacks(Unstable);
  for (const SideIndex side : kSides) {
    if (!comparison.sides[side].unmatchedInputs.empty()) return lacks(UnmatchedInput, side);
    if (comparison.sides[side].unmatchedOutputCount() > 0) return lacks(UnmatchedOutput, side);
  }
  if (comparison.agreed == 0) return Doubt{Doubt::Kind::NoCallAgreed};
  if (!comparison.searched) return lacks(UnfinishedSearch);
  return std::nullopt;
}

bool agrees(const Trial& trial) {
  return !trial.showsDifference() && !flawOf(trial.comparison);
}

bool isEquivalent(const Trial& trial) {
  return trial.judgement.verdict == similarity::Verdict::Equivalent;
}

// It saw the revisions do different things, but has no input to show for it.
bool hintsAtDifference(const Trial& trial) {
  return trial.comparison.outsideCallsDiffer || trial.comparison.unstable;
}

class Concluder {
public:
  explicit Concluder(const EditEvidence& evidence) : evidence_(evidence) {
    change_.functions = {evidence.edit.pair[kOld], evidence.edit.pair[kNew]};
    change_.editedLine = evidence.lines.firstLine;
  }

  Change conclude() && {
    const Trial* own = bestDifference(evidence_.ownTrials);
    const Trial* other = bestDifference(evidence_.otherTrials);
    if (own && !other && !evidence_.isPublic && !own->isAssumed && areCallersUnaffected()) {
      setSame(Grounds::CallersUnaffected, *own);
    } else if (own || other) {
      setChanged(own ? *own : *other, own ? other : nullptr);
    } else {
      judgeAgreement();
    }
    return std::move(change_);
  }

private:
  bool isOwn(const Trial& trial) const { return trial.pair == evidence_.edit.pair; }

  // A new parameter or a new field has no value in the old revision, so whatever saber gives it may be one
  // that the program never would. And assumed memory compares fields even if they have changed.
  bool restsOnNewInput(const Trial& trial) const {
    return (isOwn(trial) && !evidence_.keepsParameters && !trial.comparison.whole()) ||
           (trial.isAssumed && evidence_.handledType.change != LayoutChange::None) ||
           (isOwn(trial) && trial.planning == evidence::Planning::Assumed && needsObservers());
  }

  // If the revisions are equivalent on objects that public calls build, then a state on which they are not
  // breaks an invariant of those objects.
  bool isOutweighed(const Trial& trial) const {
    const bool isOnlyAssumed = trial.showsDifference() ? trial.isAssumed : hintsAtDifference(trial);
    return isOnlyAssumed && trial.planning == evidence::Planning::Assumed &&
           std::ranges::any_of(evidence_.ownTrials, [&](const Trial& other) {
             return other.planning != trial.planning && isEquivalent(other);
           });
  }

  const Trial* bestDifference(const std::vector<Trial>& trials) const {
    const auto merit = [](const Trial& trial) {
      return std::tuple(!trial.isAssumed, trial.isPublic, trial.comparison.witness.has_value());
    };
    const Trial* best = nullptr;
    for (const Trial& trial : trials) {
      if (trial.showsDifference() && !restsOnNewInput(trial) && !isOutweighed(trial) &&
          (!best || merit(trial) > merit(*best)))
        best = &trial;
    }
    return best;
  }

  void setChanged(const Trial& trial, const Trial* throughCaller) {
    change_.status = Status::Changed;
    change_.trial = trial;
    // A second assumed state would tell a reader nothing more.
    if (throughCaller && !throughCaller->isAssumed) change_.publicCall = *throughCaller;
    change_.isFix = isFix(trial.comparison);
  }

  void setSame(Grounds grounds, const Trial& trial) {
    change_.status = Status::Same;
    change_.grounds = grounds;
    change_.trial = trial;
  }

  void setUnchecked(Doubt doubt, const Trial* trial = nullptr) {
    change_.status = Status::Unchecked;
    change_.doubt = std::move(doubt);
    if (trial) change_.trial = *trial;
  }

  bool allPass(const std::vector<FunctionId>& functions,
               const std::function<bool(const Trial&)>& passes) const {
    return !functions.empty() && std::ranges::all_of(functions, [&](FunctionId id) {
      return std::ranges::any_of(evidence_.otherTrials,
                                 [&](const Trial& trial) { return trial.pair[kNew] == id && passes(trial); });
    });
  }

  // This overrules a witness, so each caller needs all the evidence of an equivalence, and their calls must
  // have got as far as the edit.
  bool areCallersUnaffected() const {
    return allPass(evidence_.directCallers, isEquivalent) &&
           std::ranges::all_of(evidence_.lines.requirements, [&](const Requirement& requirement) {
             return !isFirstOrCondition(requirement) || ranThroughCallers(requirement);
           });
  }

  // Whether it is the first requirement of its revision, or belongs to a changed condition. Callers need not
  // run the other changed lines, which may lie behind a changed condition.
  bool isFirstOrCondition(const Requirement& requirement) const {
    return requirement.kind == Requirement::Kind::BranchTaken ||
           &requirement ==
               &*std::ranges::find(evidence_.lines.requirements, requirement.side, &Requirement::side);
  }

  bool ranThroughCallers(const Requirement& ofLine) const {
    return std::ranges::any_of(evidence_.lines.requirements, [&](const Requirement& requirement) {
      return requirement.side == ofLine.side && requirement.function == ofLine.function &&
             requirement.line == ofLine.line &&
             std::ranges::any_of(evidence_.otherTrials,
                                 [&](const Trial& trial) { return isMetBy(requirement, trial); });
    });
  }

  bool isMetBy(const Requirement& requirement, const Trial& trial) const {
    const std::vector<bool>& reached = trial.comparison.sides[requirement.side].goalsReached;
    const auto wasReached = [&](std::size_t goal) { return goal < reached.size() && reached[goal]; };
    if (std::ranges::any_of(requirement.goals, wasReached)) return true;
    if (requirement.kind != Requirement::Kind::FunctionRuns) return false;
    // A helper without branches runs with the changed line that calls it.
    if (isOwn(trial))
      return requirement.goals.empty() || requirement.function == trial.pair[requirement.side];
    const bool callsIt = std::ranges::count(evidence_.directCallers, trial.pair[kNew]) > 0 ||
                         std::ranges::count(evidence_.classObservers, trial.pair[kNew]) > 0;
    return requirement.goals.empty() && callsIt &&
           trial.comparison.sides[requirement.side].untakenBranches.empty();
  }

  std::optional<Doubt> firstUnmet(std::span<const Trial* const> trials) const {
    for (const Requirement& requirement : evidence_.lines.requirements) {
      const std::vector<bool>& isDead = evidence_.isGoalDead[requirement.side];
      const bool cannotRun =
          !requirement.goals.empty() && std::ranges::all_of(requirement.goals, [&](std::size_t goal) {
            return goal < isDead.size() && isDead[goal];
          });
      if (cannotRun ||
          std::ranges::any_of(trials, [&](const Trial* trial) { return isMetBy(requirement, *trial); }))
        continue;
      const bool isBranch = requirement.kind == Requirement::Kind::BranchTaken;
      return Doubt{isBranch ? Doubt::Kind::BranchNotTaken : Doubt::Kind::LineNotRun, requirement.side,
                   requirement.line};
    }
    return std::nullopt;
  }

  void judgeAgreement() {
    std::vector<const Trial*> agreeing;
    bool wasDifferenceSetAside = false;
    for (const Trial& trial : evidence_.ownTrials) {
      if (isOutweighed(trial)) continue;
      if (const auto& proof = trial.comparison.proof;
          proof && proof->isComplete() && !trial.showsDifference()) {
        change_.proof = proof;
        return setSame(Grounds::Proof, trial);
      }
      if (hintsAtDifference(trial) && evidence_.keepsParameters)
        return setUnchecked(*flawOf(trial.comparison), &trial);
      wasDifferenceSetAside |= trial.showsDifference();
      if (agrees(trial)) agreeing.push_back(&trial);
    }
    const bool agreesByItself = !agreeing.empty() && !firstUnmet(agreeing);
    for (const Trial& trial : evidence_.otherTrials) {
      if (agrees(trial)) agreeing.push_back(&trial);
    }
    if (const std::optional<Doubt> doubt = whyNoAgreementCounts(agreeing, wasDifferenceSetAside)) {
      return setUnchecked(*doubt, evidence_.ownTrials.empty() ? nullptr : &evidence_.ownTrials.back());
    }
    if (const std::optional<Doubt> doubt = firstUnmet(agreeing))
      return setUnchecked(*doubt, agreeing.front());
    // Running a line that reads a table does not show that the changed entries were read.
    if (!evidence_.edit.changedGlobal.empty())
      return setUnchecked({.kind = Doubt::Kind::InitialValueChanged, .name = evidence_.edit.changedGlobal});
    setSame(agreesByItself && !needsObservers() ? Grounds::ChangedLinesRan : Grounds::RanThroughOthers,
            *agreeing.front());
  }

  bool needsObservers() const {
    return evidence_.owner.change != LayoutChange::None && evidence_.canChangeObject;
  }

  std::optional<Doubt> whyNoAgreementCounts(std::span<const Trial* const> agreeing,
                                            bool wasDifferenceSetAside) const {
    const Doubt fieldsChanged{.kind = Doubt::Kind::FieldsChanged, .name = evidence_.handledType.name};
    if (needsObservers())
      return allPass(evidence_.classObservers, agrees) ? std::nullopt : std::optional(fieldsChanged);
    const bool agreesItself = !agreeing.empty() && isOwn(*agreeing.front());
    if (agreesItself && !wasDifferenceSetAside) return std::nullopt;
    // Agreement of all its callers is enough if no other code can call it as before: it is not public, or its
    // parameters have changed.
    if ((!evidence_.isPublic || !evidence_.keepsParameters) && allPass(evidence_.directCallers, agrees))
      return std::nullopt;
    if (!evidence_.keepsParameters) return Doubt{Doubt::Kind::ParametersChanged};
    if (wasDifferenceSetAside) return fieldsChanged;
    return evidence_.ownTrials.empty() ? evidence_.whyNotRun : flawOf(evidence_.ownTrials.back().comparison);
  }

  const EditEvidence& evidence_;
  Change change_;
};

}  // namespace

Change conclude(const EditEvidence& evidence) {
  return Concluder(evidence).conclude();
}

bool isFix(const Comparison& comparison) {
  const auto isDefect = [](const evidence::Caveat& caveat) {
    return evidence::isFailure(caveat.kind) || caveat.kind == CaveatKind::Ownership;
  };
  const std::vector<evidence::Caveat>& ofOld = comparison.sides[kOld].caveats;
  return !comparison.witness && comparison.sides[kNew].caveats.empty() && !ofOld.empty() &&
         std::ranges::all_of(ofOld, isDefect);
}

}  // namespace saber::diff
