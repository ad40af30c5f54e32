#include "profiler/pairs/comparing.h"

#include "core/wire.h"
#include "profiler/generation/shrink.h"
#include "profiler/pairs/grading.h"
#include "profiler/pairs/mapping_search.h"
#include "profiler/pairs/refutation.h"
#include "profiler/pairs/wording.h"

namespace saber::profiler {
namespace {

// Symmetric inputs make many mappings agree on the first samples; each round rules out at least one.
constexpr int kMostRounds = 10;
constexpr std::int64_t kShrinkingWork = 3'000'000;  // of each side

struct Claim {
  Mapping mapping;
  SidedInput witness;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & mapping & witness;
  }
};

SidedInput shrunk(Duel& duel, SidedInput found, Meeting meeting, Likeness likeness = Likeness::None) {
  const Subject& subject = duel[found.side].subject;
  const SideIndex concerned = duel.meet(found.side, found.input, likeness).side;
  const std::array allowances = {Allowance(duel[0].subject, kShrinkingWork),
                                 Allowance(duel[1].subject, kShrinkingWork)};
  generation::shrink(found.input, subject.shape(), [&](Input& candidate) {
    if (std::ranges::any_of(allowances, &Allowance::isSpent)) return false;
    subject.settle(candidate);
    const Encounter encounter = duel.meet(found.side, candidate, likeness);
    return encounter.meeting == meeting && encounter.side == concerned &&
           duel.repeats(found.side, candidate, meeting, likeness);
  });
  duel.meet(found.side, found.input, likeness);
  return found;
}

class Comparer {
public:
  Comparer(Specimen& first, Specimen& second, std::uint64_t seed, Effort effort)
      : duel_(first, second), search_(duel_), seed_(seed), effort_(effort) {}

  Compared run() {
    const bool isMapped = refuteMappings();
    Comparison& comparison = result_.comparison;
    describeMapping(duel_, search_.matcher(), comparison);
    const bool lacksOutputs = comparison.outputs.empty() && !comparison.whole();
    if (!isMapped || comparison.inputs.empty() || lacksOutputs) {
      comparison = {.whyNoMapping = whyNoMapping(comparison)};
    } else {
      refutation_->report(comparison);
      Echoes echoes(duel_);
      grade(duel_, seed_, comparison, echoes);
      showFindings();
      // The search ended at the difference, perhaps before it saw much agreement.
      if (comparison.witness) comparison.onlyEchoed = echoes.explainNearness();
    }
    comparison.calls = duel_[0].subject.calls() + duel_[1].subject.calls();
    return std::move(result_);
  }

private:
  // Leaves the duel with the best mapping.
  bool refuteMappings() {
    for (int round = 0; round < kMostRounds; ++round) {
      const auto found = search_.best();
      if (!found) return useDeclaredOrder();
      const bool wasRefuted =
          finding_ && finding_->encounter.meeting == Meeting::Differed && found->mapping == duel_.mapping();
      if (wasRefuted) break;
      duel_.use(found->mapping);
      if (found->mapping.inputs.empty()) return false;
      finding_ = refutation_.emplace(duel_, seed_, Likeness::None, effortForMapping()).run();
      if (!finding_) break;
      if (finding_->encounter.meeting == Meeting::OutputAwoke) {
        duel_[finding_->encounter.side].notes.outputs[finding_->encounter.output].role =
            OutputRole::Informative;
      } else if (found->missed > 0) {
        break;  // no other mapping agrees on the samples either
      }
      search_.addSample(finding_->input);
    }
    return true;
  }

  bool useDeclaredOrder() {
    Mapping mapping;
    InputMatcher(duel_).forEach([&](std::span<const Joint> joints) {
      return mapping.inputs.assign(joints.begin(), joints.end()), false;
    });
    for (std::uint32_t i = 0; i < duel_[0].outputs.size(); ++i) {
      for (std::uint32_t j = 0; j < duel_[1].outputs.size(); ++j) {
        const bool isFree = !jointOf(mapping.outputs, 0, i) && !jointOf(mapping.outputs, 1, j);
        if (isFree && canBeJoined(duel_[0].outputs[i], duel_[1].outputs[j]))
          mapping.outputs.push_back({i, j});
      }
    }
    duel_.use(std::move(mapping));
    return false;
  }

  Effort effortForMapping() const {
    const auto speaks = [&](SideIndex side) {
      const auto& notes = duel_[side].notes.outputs;
      return std::any_of(notes.begin(), notes.end(),
                         [](const OutputNote& note) { return note.role == OutputRole::Informative; });
    };
    // A mapping that joins no output can be neither proved nor refuted by results.
    if (duel_.mapping().outputs.empty() && (speaks(0) || speaks(1))) return Effort::Tests;
    Comparison described;
    describeMapping(duel_, search_.matcher(), described);
    return effort_ == Effort::Usual && !described.whole() ? Effort::Glance : effort_;
  }

  void showFindings() {
    Comparison& comparison = result_.comparison;
    for (const SideIndex side : kSides) {
      if (!refutation_->fault(side)) continue;
      shrunk(duel_, *refutation_->fault(side), Meeting::OneFaults);
      comparison.sides[side].fault = showMeeting(duel_);
    }
    if (!finding_ || finding_->encounter.meeting != Meeting::Differed) {
      comparison.likeness = Likeness::None;
      return;
    }
    result_.claim = wire::encode(Claim{duel_.mapping(), shrunk(duel_, finding_->input, Meeting::Differed)});
    comparison.witness = showMeeting(duel_);
    if (comparison.likeness == Likeness::None) return;
    const auto deeper = Refutation(duel_, seed_, comparison.likeness, effort_).run();
    if (!deeper || deeper->encounter.meeting != Meeting::Differed) return;
    shrunk(duel_, deeper->input, Meeting::Differed, comparison.likeness);
    comparison.deeperWitness = showMeeting(duel_);
  }

  Duel duel_;
  MappingSearch search_;
  std::uint64_t seed_;
  Effort effort_;
  std::optional<Refutation> refutation_;
  std::optional<Finding> finding_;
  Compared result_;
};

}  // namespace

Compared compare(Specimen& first, Specimen& second, std::uint64_t seed, Effort effort) {
  return Comparer(first, second, seed, effort).run();
}

bool confirm(Specimen& first, Specimen& second, const std::string& claim) {
  auto [mapping, witness] = wire::decode<Claim>(claim);
  Duel duel(first, second);
  duel.use(std::move(mapping));
  return duel.repeats(witness.side, witness.input, Meeting::Differed);
}

}  // namespace saber::profiler
