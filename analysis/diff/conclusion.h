// The rules that turn the comparisons made for one edit into its status. They run nothing.
#pragma once

#include <vector>

#include "analysis/diff/changed_lines.h"
#include "analysis/diff/changed_types.h"

namespace saber::diff {

// All that is known about one edit so far.
struct EditEvidence {
  Edit edit;
  ChangedLines lines;
  std::array<std::vector<bool>, 2> isGoalDead;  // it is proved that no input takes the branch

  bool isPublic = true;
  bool keepsParameters = true;
  ChangedType handledType;
  ChangedType owner;  // if the fields of its class have changed, only public methods show what it did to them
  bool canChangeObject = false;

  // Functions of the new revision.
  std::vector<FunctionId> directCallers;  // empty if some caller cannot be compared
  std::vector<FunctionId> classObservers;

  std::vector<Trial> ownTrials;
  // Those of callers and observers. A difference in `otherTrials` can only come from this edit, or from one
  // that the edited function reaches. In `ambiguousTrials` it may come from another.
  std::vector<Trial> otherTrials;
  std::vector<Trial> ambiguousTrials;
  Doubt whyNotRun{Doubt::Kind::Stopped};
};

// Fills in all of the Change but its callers.
Change conclude(const EditEvidence& evidence);

// Whether only the old revision faults, leaks or hangs.
bool isFix(const evidence::Comparison& comparison);

}  // namespace saber::diff
