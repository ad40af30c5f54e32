// Tries to refute that two functions are equivalent, by searching for an input on which they differ. It is a
// differential fuzzer, guided by the branch coverage and the comparison operands of both functions.
#pragma once

#include <array>
#include <optional>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "evidence/messages.h"
#include "evidence/sufficiency.h"
#include "profiler/pairs/pair_runner.h"
#include "profiler/pairs/search_aim.h"
#include "profiler/study/search.h"

namespace saber::profiler::pairs {

struct Difference {
  PairResult result;
  evidence::SidedInput input;
  bool isAssumed = false;
};

class Refutation {
public:
  Refutation(PairRunner& runner, std::uint64_t seed, evidence::Likeness likeness, evidence::Effort effort,
             const std::array<std::vector<evidence::Goal>, 2>& goals = {});

  // Returns the first difference that repeats. An output that has no counterpart in the other function counts
  // as a difference if it varies. A caveat, such as a bad memory access, is recorded and the search
  // continues.
  std::optional<Difference> run(std::span<const evidence::SidedInput> seedInputs = {});

  // Adds to `comparison` what the calls so far have shown about agreement, coverage and the inputs each
  // handles.
  void report(evidence::Comparison& comparison) const;
  // The first input for each caveat.
  const std::vector<Difference>& caveats() const { return caveats_; }
  // An input that only this side handles, although the other does not fail on it.
  const std::optional<Difference>& extraInput(evidence::SideIndex side) const { return extraInputs_[side]; }

private:
  class SideSearch;

  study::Novelty attempt(evidence::SideIndex from, const execution::Input& input);
  void attemptUnusual(const evidence::SidedInput& input);
  // Keeps the input if it shows a difference or a new caveat, and that repeats.
  void noteFinding(const PairResult& result, evidence::SideIndex from, const execution::Input& input);
  void noteExplained();
  bool wasCompared(evidence::SideIndex side, std::uint32_t branch) const {
    return together_[side].has(branch) || explained_[side].has(branch);
  }
  std::vector<std::uint32_t> untakenBranches(evidence::SideIndex side) const;
  // If some branch was taken only by calls that failed: the callees that the other function lacks, and that
  // those calls did not get to.
  std::set<FunctionId> calleesCutOff(evidence::SideIndex side) const;
  std::vector<evidence::UnsharedCallee> unsharedCallees(evidence::SideIndex side) const;
  void noteAgreement(const execution::Input& input);
  void extendDeadline();
  void extendShortSearch();
  // Whether agreeing calls have taken all the branches of the function and of the callees that it entered.
  bool isCovered(evidence::SideIndex side) const;
  void exploreFurther(evidence::SideIndex side, study::Search& search);
  // Whether to continue with a long search after the short one.
  bool needsLongSearch() const;
  // Whether the calls so far leave `equivalent` possible.
  bool mightBeSame() const;
  // Looks for a difference that needs no assumed state, to replace one that does.
  void preferRealDifference(generation::Generator& generator);
  // Runs both functions with their source and destination buffers overlapping.
  void runOverlapping();
  bool isOver() const { return difference_ || work_ >= deadline_; }

  PairRunner& runner_;
  std::uint64_t seed_;
  // How loosely two results may match and still agree.
  evidence::Likeness likeness_;
  evidence::Effort effort_;
  bool differInConstants_;
  // The next four hold branches for each function. First, those of all comparable calls, which guide the
  // search.
  std::array<study::Features, 2> reached_;
  // Those of the calls that it completed, whatever the other function did, except the calls of `withNull_`.
  std::array<study::Features, 2> alone_;
  // Those of the calls on which both agreed.
  std::array<study::Features, 2> together_;
  // Those of the calls that were given a null pointer which cannot be passed to the other function.
  std::array<study::Features, 2> withNull_;
  std::array<bool, 2> handlesMore_{};
  std::array<bool, 2> wasUnreadable_{};
  // Those of the calls that agreed, or whose disagreement is reported as a caveat or as the domain.
  std::array<study::Features, 2> explained_;
  // For each branch, about how many agreeing calls took it.
  std::array<std::unordered_map<std::uint32_t, std::uint32_t>, 2> agreeingCalls_;
  std::vector<Difference> caveats_;
  std::optional<evidence::Caveat> overlap_;
  evidence::SideIndex overlapSide_ = 0;
  std::array<std::optional<Difference>, 2> extraInputs_;
  std::optional<Difference> difference_;
  std::unordered_set<Hash> inputs_;
  std::unordered_set<Hash> outputs_;
  evidence::AgreementTally tally_;
  SearchAim aim_;
  std::uint64_t agreed_ = 0;
  bool unstable_ = false;
  bool outsideCallsDiffer_ = false;
  bool searched_ = false;
  std::int64_t work_ = 0;
  std::int64_t shortSearchEnd_ = 0;
  std::int64_t deadline_ = 0;
};

}  // namespace saber::profiler::pairs
