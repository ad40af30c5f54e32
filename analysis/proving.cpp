#include "analysis/proving.h"

#include <algorithm>
#include <functional>

#include "analysis/parameter_pairs.h"
#include "similarity/verdict.h"

namespace saber::analysis {
namespace {

using namespace evidence;
using driver::CompareRequest;
using driver::Driver;
using Missing = MissingEvidence::Kind;

// A counterexample may only refute the mapping, and then the solver is asked about the next one.
constexpr int kMostRounds = 3;

// A pair that has no witness and no complete proof.
struct OpenPair {
  CompareRequest request;
  Comparison* comparison;
  std::size_t triedSeeds = request.seedInputs.size();  // the solver has suggested those after these

  bool isSettled() const {
    return comparison->witness || !comparison->whole() || similarity::isProved(*comparison);
  }
  bool hasSuggestions() const { return request.seedInputs.size() > triedSeeds; }

  void suggest(SideIndex side, std::span<const solver::Model> models) {
    std::vector<Value> inputs;
    driver::appendInputs(models, inputs);
    for (Value& input : inputs) {
      const auto isKnown = [&](const SidedInput& seed) { return seed.side == side && seed.input == input; };
      if (std::ranges::none_of(request.seedInputs, isKnown))
        request.seedInputs.push_back({side, std::move(input)});
    }
  }
};

// Whether the proof and the calls that were made tell the same story. A proof that leaves out overflow needs
// a call that shows the overflow. Any other caveat is something that the solver does not see, such as fuel.
bool fitsObservations(const solver::Proof& proof, const Comparison& comparison) {
  const auto hasOnlyOverflow = [](const Side& side) {
    return std::ranges::all_of(side.caveats,
                               [](const Caveat& caveat) { return caveat.kind == CaveatKind::Overflow; });
  };
  return !comparison.unstable && std::ranges::all_of(comparison.sides, hasOnlyOverflow) &&
         proof.coversOverflow != comparison.hasCaveats();
}

// Equal hashes mean that equal bits give equal bits. That is a proof only if the mapping passes equal bits,
// and the bits stand for the same numbers.
bool areExactCopies(const Program& program, FunctionPair pair, const Comparison& comparison) {
  if (!program.reachSameCode(pair[0], pair[1])) return false;
  const auto signsOf = [&](FunctionId id) {
    const Function& function = program.function(id);
    std::vector<bool> signs{program.type(id, function.result)->isSigned};
    for (const Parameter& parameter : function.parameters)
      signs.push_back(program.type(id, parameter.type)->isSigned);
    return signs;
  };
  return signsOf(pair[0]) == signsOf(pair[1]) && keepsParameterOrder(program, pair, comparison);
}

// Code that is the same once callees are inlined seldom has constants that the other lacks on both sides.
bool mayBeIdentical(const Function& first, const Function& second) {
  const auto isWithin = [](const Constants& part, const Constants& whole) {
    const auto includes = [](const auto& all, const auto& some) {
      return std::ranges::all_of(some, [&](const auto& one) { return std::ranges::count(all, one) > 0; });
    };
    return includes(whole.integers, part.integers) && includes(whole.strings, part.strings);
  };
  return isWithin(first.constants, second.constants) || isWithin(second.constants, first.constants);
}

class Consultation {
public:
  Consultation(Driver& driver, Effort effort, std::vector<OpenPair> pairs)
      : driver_(driver), effort_(effort), open_(std::move(pairs)) {}

  void run() {
    for (int round = 1; !open_.empty(); ++round) {
      const bool mayRepeat = round < kMostRounds;
      std::vector<OpenPair> changed;
      proveByHash();
      askAboutPairs();
      if (mayRepeat) changed = takeThoseThatShowMore();
      for (const SideIndex side : kSides) askAboutBranches(side);
      std::ranges::copy_if(open_, std::back_inserter(changed), &OpenPair::hasSuggestions);
      if (!mayRepeat) return;
      open_ = std::move(changed);
      compareAgain();
    }
  }

private:
  std::optional<MissingEvidence> missingFor(const OpenPair& open) const {
    const CompareRequest& request = open.request;
    return missingEvidence(*open.comparison, driver_.studyOf(request.pair[0], request.planning),
                           driver_.studyOf(request.pair[1], request.planning));
  }

  bool isAboutFewPairs() const { return effort_ > Effort::Usual; }

  bool assumesEverything(const OpenPair& open) const {
    return std::ranges::any_of(open.request.pair, [&](FunctionId id) {
      return driver_.studyOf(id, open.request.planning).assumesEverything();
    });
  }

  // Among the many pairs of a project, Z3 is for those that are, or nearly are, called the same.
  std::optional<solver::Effort> effortFor(const OpenPair& open) const {
    if (isAboutFewPairs()) return solver::Effort::Full;
    const std::optional<MissingEvidence> missing = missingFor(open);
    if (!missing) return solver::Effort::Usual;
    if (missing->kind == Missing::ChanceAgreement || open.comparison->outsideCallsDiffer) return std::nullopt;
    const bool isCovered = !missingCoverage(*open.comparison);
    // An input from the solver cannot be turned into assumed memory, so there only a proof would help.
    if (isCovered && !assumesEverything(open)) return solver::Effort::Quick;
    const Function& first = driver_.program().function(open.request.pair[0]);
    const Function& second = driver_.program().function(open.request.pair[1]);
    const bool isWorthMatching =
        (isCovered || first.branches.size() == second.branches.size()) && mayBeIdentical(first, second);
    return isWorthMatching ? std::optional(solver::Effort::Matching) : std::nullopt;
  }

  void proveByHash() {
    for (const OpenPair& open : open_) {
      if (!open.comparison->witness && open.comparison->whole() &&
          areExactCopies(driver_.program(), open.request.pair, *open.comparison))
        open.comparison->proof = {Proof::Kind::Identical};
    }
    std::erase_if(open_, std::mem_fn(&OpenPair::isSettled));
  }

  void askAboutPairs() {
    std::vector<OpenPair*> asked;
    std::vector<driver::PairQuestion> questions;
    for (OpenPair& open : open_) {
      const std::optional<solver::Effort> effort = effortFor(open);
      auto parameters = parameterPairsOf(driver_.program(), open.request.pair, *open.comparison);
      if (!effort || !parameters) continue;
      asked.push_back(&open);
      questions.push_back({open.request.pair, std::move(*parameters), *effort});
    }
    const std::vector<solver::Equivalence> answers = driver_.solver().compare(questions);
    for (std::size_t i = 0; i < asked.size(); ++i) {
      const std::optional<solver::Proof>& proof = answers[i].proof;
      if (proof && fitsObservations(*proof, *asked[i]->comparison)) {
        asked[i]->comparison->proof = {proof->kind, proof->bound.value_or(0)};
        continue;
      }
      for (const solver::Counterexample& found : answers[i].counterexamples)
        asked[i]->suggest(0, found.models);
    }
    std::erase_if(open_, std::mem_fn(&OpenPair::isSettled));
  }

  // Runs the suggested inputs under the mapping that each pair has, which is quick.
  std::vector<OpenPair> takeThoseThatShowMore() {
    std::vector<CompareRequest> requests;
    for (const OpenPair& open : open_) {
      if (open.hasSuggestions()) requests.emplace_back(open.request).mapping = open.comparison->mapping;
    }
    const std::vector<Comparison> trials = driver_.compare(requests, Effort::Tests);
    auto trial = trials.begin();
    std::vector<OpenPair> taken;
    for (OpenPair& open : std::exchange(open_, {})) {
      const bool isTaken = open.hasSuggestions() && showsMore(*trial++, *open.comparison);
      open.triedSeeds = open.request.seedInputs.size();
      (isTaken ? taken : open_).push_back(std::move(open));
    }
    return taken;
  }

  bool isHeldBackByBranches(const OpenPair& open, SideIndex side) const {
    const std::optional<MissingEvidence> missing = missingFor(open);
    if (!missing || open.comparison->sides[side].untakenBranches.empty()) return false;
    return missing->kind == Missing::UntakenBranch ||
           (missing->kind == Missing::LowOwnCoverage && isAboutFewPairs());
  }

  void askAboutBranches(SideIndex index) {
    std::vector<OpenPair*> asked;
    std::vector<driver::BranchQuestion> questions;
    for (OpenPair& open : open_) {
      if (!isHeldBackByBranches(open, index)) continue;
      asked.push_back(&open);
      questions.push_back({open.request.pair[index], open.comparison->sides[index].untakenBranches,
                           isAboutFewPairs() ? solver::Effort::Full : solver::Effort::Quick});
    }
    const auto answers = driver_.solver().reach(questions);
    for (std::size_t i = 0; i < asked.size(); ++i) {
      Side& side = asked[i]->comparison->sides[index];
      for (std::size_t at = 0; at < answers[i].size(); ++at) {
        asked[i]->suggest(index, answers[i][at].models);
        if (answers[i][at].reachability == solver::Reachability::Dead)
          side.own.total -= std::erase(side.untakenBranches, questions[i].branches[at]);
      }
    }
  }

  void compareAgain() {
    std::vector<CompareRequest> requests;
    for (const OpenPair& open : open_) requests.push_back(open.request);
    std::vector<Comparison> comparisons = driver_.compare(requests, effort_);
    for (std::size_t i = 0; i < open_.size(); ++i) {
      *open_[i].comparison = std::move(comparisons[i]);
      open_[i].triedSeeds = open_[i].request.seedInputs.size();
    }
  }

  Driver& driver_;
  Effort effort_;
  std::vector<OpenPair> open_;
};

}  // namespace

void consultSolver(Driver& driver, std::span<const CompareRequest> requests, Effort effort,
                   std::span<Comparison> comparisons) {
  std::vector<OpenPair> pairs;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    if (!comparisons[i].witness && !driver.shortfall().pairs.contains(requests[i].pair))
      pairs.push_back({requests[i], &comparisons[i]});
  }
  Consultation(driver, effort, std::move(pairs)).run();
}

bool showsMore(const Comparison& later, const Comparison& known) {
  return later.witness || std::ranges::any_of(kSides, [&](SideIndex side) {
           return std::ranges::any_of(later.sides[side].caveats, [&](const Caveat& caveat) {
             return std::ranges::count(known.sides[side].caveats, caveat.kind, &Caveat::kind) == 0;
           });
         });
}

}  // namespace saber::analysis
