// Decides whether two functions that never differed were tested well enough to be called the same.
#pragma once

#include <optional>
#include <span>

#include "evidence/comparison.h"
#include "evidence/study.h"

namespace saber::evidence {

// The first requirement that the evidence does not meet. A study is the run of one function on its own.
struct MissingEvidence {
  enum class Kind : std::uint8_t {
    // About the function on `side`:
    Nondeterministic,
    LowReach,  // its study reached only `coverage` of its own and its callees' branches
    UnmatchedInput,
    UnmatchedOutput,
    LowOwnCoverage,     // they agreed on only `coverage` of its own branches
    LowSharedCoverage,  // they agreed on only `coverage` of the branches that it and its callees take
    UntakenBranch,
    UntakenCalleeBranch,        // only `coverage` of the branches in its unshared callees were compared
    UntakenBranchForConstants,  // the same for shared callees, to which the two pass different constants
    // About the pair:
    NoMapping,
    Unstable,
    DifferentOutsideCalls,
    FaultsOfBoth,  // each faults on an assumed state that the other handles
    ChanceAgreement,
    FewInputs,
    UnfinishedSearch,
    OnlyRecordedInputs,
  };
  Kind kind{};
  SideIndex side = 0;
  Coverage coverage;
};

// Whether the input of a caveat has memory that saber filled in.
bool needsAssumedState(const Caveat& caveat);

// Whether too few of the branches of a function and of the callees that it enters are covered.
bool hasLowReach(Coverage reach);

// A callee that only one function of a pair runs, or that the two run with different constants.
struct UnsharedCallee {
  Coverage compared;
  std::uint64_t agreeingCalls = 0;  // about how many of the agreeing calls entered it
};
// The sum of their coverage. After a long search, a callee that was often entered counts as covered.
Coverage coverageOf(std::span<const UnsharedCallee> callees, const Comparison& comparison);

// Checks the requirements on one function, which do not depend on what it is compared with.
std::optional<MissingEvidence> missingEvidence(const Study& study, SideIndex side);

// Checks what the agreeing calls covered (inputs, outputs and branches), but not how many there were.
std::optional<MissingEvidence> missingCoverage(const Comparison& comparison);

// Checks all the requirements. Returns nothing if the evidence is sufficient.
std::optional<MissingEvidence> missingEvidence(const Comparison& comparison, const Study& first,
                                               const Study& second);

}  // namespace saber::evidence
