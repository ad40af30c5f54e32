// Runs two functions on the same input and classifies the outcome: they agree, they differ, or only one of
// them completes. A mapping says which inputs and outputs (ports) of the two correspond; the input is given
// for one function and converted for the other. A side is 0 for the first function and 1 for the second.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "evidence/mapping.h"
#include "profiler/pairs/output_agreement.h"

namespace saber::profiler::pairs {

enum class PairOutcome : std::uint8_t {
  NoEvidence,
  Agreed,
  Differed,
  OneHandles,            // one completes; the other cannot take the input, or saber cannot run it there
  OneFaults,             // one completes, and the other fails in a way that is a caveat
  OneUnreadable,         // both return, but the outputs of one cannot be read
  FailedAlike,           // both fail in the same way
  UnmappedOutputVaried,  // an unpaired output that seemed constant or a copy of an input was neither
  UnknownEffects,        // they call different outside functions, so their results cannot be compared
};

struct PairResult {
  PairOutcome outcome = PairOutcome::NoEvidence;
  evidence::SideIndex side = 0;  // the function that handles the input, faults, or has the output
  std::size_t output = 0;        // for UnmappedOutputVaried: the output port
  std::optional<evidence::CaveatKind> caveat;  // of the function on `side`

  bool operator==(const PairResult&) const = default;
};

class PairRunner {
public:
  PairRunner(study::PreparedFunction& first, study::PreparedFunction& second);

  study::PreparedFunction& operator[](evidence::SideIndex side) const { return *sides_[side]; }

  // Whether one of the two runs wholly on assumed memory.
  bool assumesEverything() const;

  const evidence::Mapping& mapping() const { return mapping_; }
  void use(evidence::Mapping mapping);
  bool covers(evidence::SideIndex side, std::size_t output) const { return covers(mapping_, side, output); }
  bool covers(const evidence::Mapping& mapping, evidence::SideIndex side, std::size_t output) const;
  // Makes all calls count as no evidence unless `accepts` holds for the first function's. Empty accepts all.
  void restrictTo(std::function<bool(const study::Run&)> accepts) { accepts_ = std::move(accepts); }
  bool comparesRevisions() const { return sides_[0]->harness.context().comparesRevisions(); }

  // Runs the other side on the input of a call that `from` has made. False if the input does not convert.
  bool carry(evidence::SideIndex from, const study::Run& source, std::span<const evidence::PortPair> inputs,
             study::Run& target, execution::CallOptions options = {});

  PairResult runBoth(evidence::SideIndex from, const execution::Input& input,
                     evidence::Likeness likeness = evidence::Likeness::None,
                     execution::CallOptions options = {});
  // The same in unusual circumstances, which are converted for the other side too.
  PairResult runBoth(const evidence::SidedInput& input,
                     evidence::Likeness likeness = evidence::Likeness::None,
                     execution::CallOptions options = {});
  const evidence::Circumstances& circumstances(evidence::SideIndex side) const {
    return circumstances_[side];
  }
  bool wasRun(evidence::SideIndex side) const { return wasRun_[side]; }
  // Whether one keeps state of its own between calls, and the mapping does not set that state.
  bool canCallRepeatedly() const;
  // errno is an output if code that either function reaches sets or tests it.
  bool comparesErrno() const;

  // The call that a side made in the last `runBoth`. A side that was not run has no branches.
  const study::Run& run(evidence::SideIndex side) const { return runs_[side]; }
  // A hash of the first function's mapped outputs in the last `runBoth`.
  Hash hashOfAnswer() const;

  // Whether the last `runBoth` needed a state that the program was not seen to make.
  bool wasAssumed(evidence::SideIndex from) const;
  // Whether the input of the last `runBoth` was longer than those that the generator makes.
  bool hadLongInput() const;
  bool outputAgrees(std::size_t link, evidence::Likeness likeness = evidence::Likeness::None) const;

  // Whether `runBoth` has the same outcome when uninitialised memory, addresses and clocks are different.
  bool repeats(const evidence::SidedInput& input, const PairResult& result,
               evidence::Likeness likeness = evidence::Likeness::None);

private:
  PairResult runInCircumstances(evidence::SideIndex from, const execution::Input& input,
                                evidence::Likeness likeness, execution::CallOptions options);
  // Returns false if the circumstances cannot be converted for the other side.
  bool setCircumstances(const evidence::SidedInput& input);
  PairResult judgeUnusualCall(PairResult result) const;
  void resetUnmappedStatics(evidence::SideIndex side, execution::Input& input) const;
  // Whether the last input failed to convert only because saber could not make an object for it.
  bool lacksOnlyObject(evidence::SideIndex from);
  Match matchOf(std::size_t link, evidence::Likeness likeness) const;
  bool mostResultsCancel();
  PairResult compareOutputs(evidence::Likeness likeness) const;
  // Takes two calls whose outputs agree as closely as `match`.
  PairResult compareSideEffects(Match match) const;
  PairResult judgeLoneCompletion(evidence::SideIndex completes) const;
  PairResult judgeFailures() const;

  std::array<study::PreparedFunction*, 2> sides_;
  evidence::Mapping mapping_;
  std::function<bool(const study::Run&)> accepts_;
  std::array<execution::Input, 2> bases_;  // the values of the inputs that have no partner
  std::array<std::vector<std::size_t>, 2> unmappedStatics_;
  std::array<evidence::Circumstances, 2> circumstances_;
  bool isUnusual_ = false;
  std::array<bool, 2> wasRun_{};
  Match loosestMatch_ = Match::Cancelled;
  mutable std::optional<bool> comparesErrno_;
  std::vector<OutputAgreement> agreements_;
  std::array<std::vector<std::size_t>, 2> exempt_;  // plain outputs that need no partner and have none
  std::vector<std::optional<std::uint32_t>> partnerSlots_;  // for each slot of the first function
  std::array<study::Run, 2> runs_;
  conversion::PortValues values_;
};

}  // namespace saber::profiler::pairs
