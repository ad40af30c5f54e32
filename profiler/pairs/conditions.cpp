#include "profiler/pairs/conditions.h"

#include <algorithm>
#include <bitset>
#include <set>

#include "profiler/pairs/answers.h"

namespace saber::profiler::pairs {
namespace {

using namespace evidence;
using Kind = InputTest::Kind;

constexpr std::size_t kMostObservations = 384;
constexpr int kMostRounds = 8;  // each but the last ends at a new difference, which is quick
constexpr std::size_t kMostInputs = 8;
constexpr std::size_t kMostClauses = 3;
constexpr std::size_t kMostCandidates = 60;
constexpr std::size_t kBoundsTried = 6;
// A clause must explain the difference: of the inputs that it excludes, at least this share must differ.
// Otherwise `year < 400` would be the condition for a rule that is wrong once in 400 years.
constexpr double kLeastExplained = 0.1;
constexpr double kLeastExplainedByBound = 0.5;  // if the bound was taken from a differing input
// A further clause must keep this much more of the agreeing inputs.
constexpr double kCostOfClause = 0.1;
constexpr std::uint32_t kLeastInputs = 100;
constexpr double kLeastCoverage = 0.5;
constexpr double kCoverageUnderPrecondition = 0.8;
constexpr std::uint32_t kBranchesOfAGuard = 2;

using ObservationSet = std::bitset<kMostObservations + kMostRounds>;

struct Candidate {
  InputTest test;
  std::array<std::size_t, 2> links{};  // indexes into the mapping's inputs
  ObservationSet passing;
  bool isPrecondition = true;
};

// `link` is an index into the mapping's inputs.
const conversion::Leaf& portOf(const PairRunner& runner, std::size_t link, SideIndex side) {
  return runner[side].inputs[runner.mapping().inputs[link][side]];
}

const Shape& shapeAt(const PairRunner& runner, std::size_t link, SideIndex side) {
  return withoutMaybe(*portOf(runner, link, side).shape);
}

class ConditionChoice {
public:
  ConditionChoice(const PairRunner& runner, std::span<const Observation> observations)
      : runner_(runner), observations_(observations) {
    for (std::size_t i = 0; i < observations.size(); ++i)
      (observations[i].agreedAnswer ? agreeing_ : differing_).set(i);
    std::vector<std::size_t> links;
    for (std::size_t link = 0; link < runner.mapping().inputs.size() && links.size() < kMostInputs; ++link) {
      const auto matters = [&](SideIndex side) {
        return runner[side].model.inputs[runner.mapping().inputs[link][side]].influence !=
               study::Influence::None;
      };
      if (matters(0) || matters(1)) links.push_back(link);
    }
    for (const std::size_t link : links) proposeFor(link);
    for (const std::size_t one : links) {
      for (const std::size_t other : links) proposeFor(one, other);
    }
  }

  // The clauses that exclude all differing inputs and keep the most agreeing ones. Empty if none do.
  std::vector<Candidate> best() {
    extend(0, agreeing_ | differing_);
    return best_;
  }

private:
  const Shape& shapeOf(std::size_t link) const { return shapeAt(runner_, link, 0); }

  Candidate* propose(InputTest test, std::array<std::size_t, 2> links,
                     double leastExplained = kLeastExplained) {
    Candidate candidate{test, links};
    for (std::size_t i = 0; i < observations_.size(); ++i)
      candidate.passing[i] = test.passes(observations_[i].ports[links[0]], observations_[i].ports[links[1]]);
    const auto explained = static_cast<double>((differing_ & ~candidate.passing).count());
    const auto lost = static_cast<double>((agreeing_ & ~candidate.passing).count());
    const bool isUseful = explained > 0 && explained >= leastExplained * (explained + lost) &&
                          (agreeing_ & candidate.passing).any();
    if (!isUseful || candidates_.size() == kMostCandidates ||
        std::ranges::count(candidates_, candidate.passing, &Candidate::passing) > 0)
      return nullptr;
    return &candidates_.emplace_back(candidate);
  }

  // The values, or the lengths, that the input has in the differing calls. The latest are the minimised ones.
  std::set<std::int64_t> boundsFor(std::size_t link) const {
    std::set<std::int64_t> bounds;
    for (std::size_t i = observations_.size(); i-- > 0 && bounds.size() < kBoundsTried;) {
      const Value& value = observations_[i].ports[link];
      if (differing_[i] && (value.isList() || value.kind == ValueKind::Integer))
        bounds.insert(value.isList() ? std::ssize(value.items) : value.asInteger());
    }
    return bounds;
  }

  void proposeForNumber(std::size_t link, const NumberShape& number) {
    const bool isReal = number.kind == NumberKind::Real;
    for (const InputTest test :
         {InputTest{Kind::AtLeast, 0}, isReal ? InputTest{Kind::Above, 0} : InputTest{Kind::AtLeast, 1},
          InputTest{Kind::IsNot, 0}, InputTest{Kind::IsFinite}})
      propose(test, {link, link});
    for (const std::int64_t value : boundsFor(link)) {
      if (Candidate* hole = propose({Kind::IsNot, value}, {link, link})) hole->isPrecondition = false;
      if (value < INT64_MAX) propose({Kind::AtLeast, value + 1}, {link, link}, kLeastExplainedByBound);
      if (value > INT64_MIN) propose({Kind::AtMost, value - 1}, {link, link}, kLeastExplainedByBound);
    }
  }

  // The bytes behind a `void*` have no alphabet.
  bool isUntyped(std::size_t link) const {
    return std::ranges::any_of(kSides, [&](SideIndex side) {
      const auto* sequence = shapeAt(runner_, link, side).as<SequenceShape>();
      return sequence && sequence->element == &runner_[side].harness.context().bytes().shape;
    });
  }

  // Whether every text of the alphabet comes out as it went in, or cut short. The alphabet then lacks just
  // the characters that the two are there to change, as digits do for functions that change the case of
  // letters. A text that is left in assumed memory cannot be seen, so it may be a copy.
  bool mayOnlyBeCopied(const Candidate& alphabet) const {
    if (runner_[0].harness.assumes() || runner_[1].harness.assumes()) return true;
    bool isEverWhole = false;
    for (std::size_t i = 0; i < observations_.size(); ++i) {
      if (!alphabet.passing[i] || !agreeing_[i]) continue;
      const std::string given = observations_[i].ports[alphabet.links[0]].asText();
      const std::vector<std::string>& texts = observations_[i].agreedTexts;
      const auto holdsIt = [&](const std::string& text) { return text.find(given) != std::string::npos; };
      const auto startsIt = [&](const std::string& text) {
        return given.starts_with(text.substr(0, text.find('\0')));
      };
      const bool isWhole = std::ranges::any_of(texts, holdsIt);
      if (!isWhole && !texts.empty() && std::ranges::none_of(texts, startsIt)) return false;
      isEverWhole |= isWhole && !given.empty();
    }
    return isEverWhole;
  }

  void proposeForList(std::size_t link) {
    propose({Kind::SizeAtLeast, 1}, {link, link});
    propose({Kind::SizeAtLeast, 2}, {link, link}, kLeastExplainedByBound);
    if (isText(shapeOf(link))) {
      for (const Kind kind :
           {Kind::IsAscii, Kind::IsPrintable, Kind::IsLetters, Kind::IsLowercase, Kind::IsDigits}) {
        if (Candidate* alphabet = propose({kind}, {link, link}))
          alphabet->isPrecondition =
              !isUntyped(link) && (kind == Kind::IsAscii || !mayOnlyBeCopied(*alphabet));
      }
    } else if (shapeOf(link).as<SequenceShape>()->element->as<NumberShape>()) {
      for (const InputTest test :
           {InputTest{Kind::ItemsAtLeast, 0}, {Kind::ItemsAtLeast, 1}, {Kind::IsSorted}, {Kind::IsDistinct}})
        propose(test, {link, link});
    }
    // A limit on the length is more often a mistake than a contract.
    for (const std::int64_t length : boundsFor(link)) {
      if (Candidate* limit = propose({Kind::SizeAtMost, length - 1}, {link, link}, kLeastExplainedByBound))
        limit->isPrecondition = false;
    }
  }

  void proposeFor(std::size_t link) {
    propose({Kind::IsNotNull}, {link, link});
    if (const auto* number = shapeOf(link).as<NumberShape>()) proposeForNumber(link, *number);
    if (shapeOf(link).as<SequenceShape>()) proposeForList(link);
  }

  void proposeFor(std::size_t one, std::size_t other) {
    if (one < other && shapeOf(one).as<SequenceShape>() && shapeOf(other).as<SequenceShape>())
      propose({Kind::IsAsLongAsOther}, {one, other});
    if (one == other || !shapeOf(one).as<NumberShape>() || !shapeOf(other).as<NumberShape>()) return;
    if (Candidate* tie = propose({Kind::IsNotOther}, {one, other}, kLeastExplainedByBound))
      tie->isPrecondition = false;
    for (const Kind kind : {Kind::AtMostOther, Kind::BelowOther})
      propose({kind}, {one, other}, kLeastExplainedByBound);
  }

  void extend(std::size_t first, const ObservationSet& passing) {
    if ((passing & differing_).none()) {
      const double merit = static_cast<double>(passing.count()) / static_cast<double>(agreeing_.count()) -
                           kCostOfClause * static_cast<double>(chosen_.size());
      if (!best_.empty() && merit <= bestMerit_) return;
      best_ = chosen_;
      bestMerit_ = merit;
      return;
    }
    for (std::size_t next = first; next < candidates_.size() && chosen_.size() < kMostClauses; ++next) {
      chosen_.push_back(candidates_[next]);
      extend(next + 1, passing & candidates_[next].passing);
      chosen_.pop_back();
    }
  }

  const PairRunner& runner_;
  std::span<const Observation> observations_;
  ObservationSet agreeing_;
  ObservationSet differing_;
  std::vector<Candidate> candidates_;
  std::vector<Candidate> chosen_;
  std::vector<Candidate> best_;
  double bestMerit_ = 0;
};

// The observed inputs that the clauses keep, or none if agreement on them could be chance.
std::vector<SidedInput> seedsUnder(std::span<const Candidate> clauses,
                                   std::span<const Observation> observations) {
  std::vector<SidedInput> seeds;
  AgreementTally tally;
  for (std::size_t i = 0; i < observations.size(); ++i) {
    const std::optional<Answer>& answer = observations[i].agreedAnswer;
    if (!answer || !std::ranges::all_of(clauses, [&](const Candidate& clause) { return clause.passing[i]; }))
      continue;
    tally.addAgreeing(*answer, [&] { return hashValue(observations[i].input.input); });
    seeds.push_back(observations[i].input);
  }
  return tally.agreement().isBeyondChance() ? seeds : std::vector<SidedInput>();
}

bool isWellTested(const Comparison& under) {
  return under.searched && !under.unstable && !under.outsideCallsDiffer &&
         under.distinctInputs >= kLeastInputs && under.beyondChance.isBeyondChance() &&
         std::ranges::all_of(under.sides,
                             [](const Side& side) { return side.own.share() >= kLeastCoverage; });
}

// A precondition rules out inputs that neither function is meant for. If it also rules out much of the code
// of one, that code is a feature which the other lacks.
bool keepsMostCode(const Comparison& under) {
  return std::ranges::all_of(under.sides, [](const Side& side) {
    return side.own.share() >= kCoverageUnderPrecondition ||
           side.own.total - side.own.covered <= kBranchesOfAGuard;
  });
}

// Only whole numbers can be given to both, so a function of reals is hardly tested, under any condition.
bool pairsRealWithInteger(const PairRunner& runner) {
  const auto isReal = [&](std::size_t link, SideIndex side) {
    const auto* number = shapeAt(runner, link, side).as<NumberShape>();
    return number && number->kind == NumberKind::Real;
  };
  for (std::size_t link = 0; link < runner.mapping().inputs.size(); ++link) {
    if (isReal(link, 0) != isReal(link, 1)) return true;
  }
  return false;
}

// Whether it limits a number at a value that contracts seldom name, unlike `n >= 2` or `c <= 127`.
bool isUnusualBound(const Candidate& clause) {
  const auto [kind, bound] = clause.test;
  if (kind == Kind::AtLeast) return bound < 0 || bound > 2;
  return kind == Kind::AtMost && bound != 127 && bound != 255;
}

// Any two functions agree on some small set of inputs. These are the ways in which clauses can pick one.
bool leavesFewInputs(const PairRunner& runner, std::span<const Candidate> clauses) {
  const auto has = [&](std::array<std::size_t, 2> links, Kind kind, std::int64_t leastBound) {
    return std::ranges::any_of(clauses, [&](const Candidate& other) {
      return other.links == links && other.test.kind == kind && other.test.bound >= leastBound;
    });
  };
  return std::ranges::any_of(clauses, [&](const Candidate& clause) {
    const auto [kind, bound] = clause.test;
    if (kind == Kind::AtMostOther) return has({clause.links[1], clause.links[0]}, kind, 0);
    if (kind != Kind::AtMost) return false;
    const bool isUnsigned = !shapeAt(runner, clause.links[0], 0).as<NumberShape>()->isSigned;
    return (isUnsigned && bound <= 1) || has(clause.links, Kind::AtLeast, 3);
  });
}

// `under` is the comparison on the inputs that the clauses keep.
bool isPrecondition(const PairRunner& runner, std::span<const Candidate> clauses, const Comparison& under) {
  const auto isOrdinary = [&](const Candidate& clause) {
    const auto isGlobal = [&](SideIndex side) {
      return std::ranges::any_of(clause.links, [&](std::size_t link) {
        return runner[side].harness.slots()[portOf(runner, link, side).path.slot].role == SlotRole::Global;
      });
    };
    // Predicates that ask different questions often agree up to the first value that one of them cares about.
    const bool isCutToFit = under.distinctOutputs <= 2 && (isUnusualBound(clause) || isGlobal(0));
    return clause.isPrecondition && !isCutToFit && isGlobal(0) == isGlobal(1);
  };
  return std::ranges::all_of(clauses, isOrdinary) && keepsMostCode(under) &&
         !leavesFewInputs(runner, clauses) && !pairsRealWithInteger(runner);
}

Condition conditionOf(const PairRunner& runner, std::span<const Candidate> clauses, const Comparison& under) {
  Condition condition{.isPrecondition = isPrecondition(runner, clauses, under)};
  for (const Candidate& candidate : clauses) {
    Clause& clause = condition.clauses.emplace_back(Clause{candidate.test});
    for (const SideIndex side : kSides) {
      clause.ports[side] = {Port{portOf(runner, candidate.links[0], side).name},
                            Port{portOf(runner, candidate.links[1], side).name}};
    }
  }
  return condition;
}

}  // namespace

Observation observe(const PairRunner& runner, SideIndex from, bool agreed) {
  Observation observation{{from, runner.run(from).input}};
  for (const PortPair& link : runner.mapping().inputs)
    observation.ports.push_back(runner[0].input(link[0], runner.run(0)));
  if (!agreed) return observation;
  observation.agreedAnswer = answerOf(runner, 0, Lengths::AreHandedBack);
  for (const PortPair& link : runner.mapping().outputs) {
    if (runner.run(0).call.returned() && isText(withoutMaybe(*runner[0].outputs[link[0]].shape)))
      observation.agreedTexts.push_back(runner.run(0).outputs[link[0]].asText());
  }
  return observation;
}

std::optional<Condition> findCondition(PairRunner& runner, std::vector<Observation> observations,
                                       std::uint64_t seed, FunctionRef<void(const Difference&)> minimise) {
  if (observations.size() > kMostObservations)
    observations.erase(observations.begin(), observations.end() - kMostObservations);
  std::optional<Condition> found;
  for (int round = 0; round < kMostRounds; ++round) {
    const std::vector<Candidate> clauses = ConditionChoice(runner, observations).best();
    const std::vector<SidedInput> seeds = seedsUnder(clauses, observations);
    if (clauses.empty() || seeds.empty()) break;
    runner.restrictTo([&](const study::Run& run) {
      const auto valueOf = [&](std::size_t link) -> const Value& {
        return runner[0].input(runner.mapping().inputs[link][0], run);
      };
      return std::ranges::all_of(clauses, [&](const Candidate& clause) {
        return clause.test.passes(valueOf(clause.links[0]), valueOf(clause.links[1]));
      });
    });
    Refutation refutation(runner, seed, Likeness::None, Effort::UnderCondition);
    const std::optional<Difference> difference = refutation.run(seeds);
    Comparison under;
    refutation.report(under);
    if (!difference && isWellTested(under)) found = conditionOf(runner, clauses, under);
    if (!difference || difference->result.outcome != PairOutcome::Differed ||
        difference->input.circumstances != Circumstances{})
      break;
    minimise(*difference);
    observations.push_back(observe(runner, difference->input.side, false));
  }
  runner.restrictTo({});
  return found;
}

}  // namespace saber::profiler::pairs
