#include "profiler/pairs/mapping_search.h"

#include <tuple>

namespace saber::profiler {
namespace {

constexpr std::size_t kPlainSamples = 8;   // of each side
constexpr std::size_t kOtherSamples = 10;  // likewise
constexpr std::size_t kHeaviestSample = 200;
constexpr std::size_t kEnoughAgreement = 4;  // fewer agreeing samples than this may be chance
constexpr std::size_t kMostCandidates = 400;
constexpr std::int64_t kMostWork = 30'000'000;

bool isExact(const MappingSearch::Found& found) {
  return found.missed == 0 && found.agreed >= kEnoughAgreement;
}

bool isBetter(const MappingSearch::Found& found, const std::optional<MappingSearch::Found>& best) {
  const auto merit = [](const MappingSearch::Found& f) {
    return std::tuple(isExact(f),
                      static_cast<std::ptrdiff_t>(f.agreed) - static_cast<std::ptrdiff_t>(f.missed) / 4);
  };
  return !best || merit(found) > merit(*best);
}

}  // namespace

MappingSearch::MappingSearch(Duel& duel) : duel_(duel), matcher_(duel) {
  for (std::size_t i = 0; i < kPlainSamples + kOtherSamples; ++i) {
    for (const SideIndex side : kSides) {
      const Notes& notes = duel[side].notes;
      const std::size_t plain = std::min<std::size_t>(notes.plainTests, kPlainSamples);
      const std::size_t others = notes.tests.size() - notes.plainTests;
      const std::size_t index =
          i < plain ? i : notes.plainTests + (i - plain) * std::max<std::size_t>(1, others / kOtherSamples);
      if (index < notes.tests.size() && (i == 0 || weight(notes.tests[index]) <= kHeaviestSample)) {
        take(samples_.emplace_back(), side, notes.tests[index]);
      }
    }
  }
}

MappingSearch::Sample& MappingSearch::take(Sample& place, SideIndex side, const Input& input) {
  place.side = side;
  place.run.input = input;
  duel_[side].run(place.run);
  return place;
}

void MappingSearch::addSample(const SidedInput& sample) {
  if (samples_.size() == kMostSamples) samples_.pop_back();
  take(samples_.emplace_front(), sample.side, sample.input);
}

void MappingSearch::listCandidates() {
  candidates_.clear();
  const auto consider = [&](std::uint32_t first, std::uint32_t second, bool bothSpeak) {
    const std::array ports = {&duel_[0].outputs[first], &duel_[1].outputs[second]};
    const std::array roles = {duel_[0].notes.outputs[first].role, duel_[1].notes.outputs[second].role};
    const auto [lower, higher] = std::minmax(roles[0], roles[1]);
    if (lower == OutputRole::Unusable || higher < OutputRole::Echo ||
        (lower >= OutputRole::Echo) != bothSpeak)
      return;
    if (candidates_.size() == kMostCandidates || !canBeJoined(*ports[0], *ports[1])) return;
    if (duel_[0].isKernels(*ports[0]) != duel_[1].isKernels(*ports[1])) return;
    const int views = (ports[0]->view != View::Plain) + (ports[1]->view != View::Plain);
    // A silent stream is the last thing that a reader would take for a result's partner.
    const bool isSilent = !bothSpeak && ports[roles[0] == lower ? 0 : 1]->isPrinted;
    const int merit = static_cast<int>(lower) * 4 - views - (isSilent ? 8 : 0);
    candidates_.push_back({{first, second}, OutputAgreement(*ports[0], *ports[1]), merit, {}});
  };
  for (const bool bothSpeak : {true, false}) {
    for (std::uint32_t first = 0; first < duel_[0].outputs.size(); ++first) {
      for (std::uint32_t second = 0; second < duel_[1].outputs.size(); ++second)
        consider(first, second, bothSpeak);
    }
  }
}

// Between two uses of one idiom a view would only hide a difference, such as a missing terminator. What is
// left after the kept items of an array that was filtered in place is no difference.
bool MappingSearch::prefersViews() const {
  const auto filtersInPlace = [&](SideIndex side) {
    const OutputPorts& outputs = duel_[side].outputs;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      if (outputs[i].view == View::Prefix && duel_[side].notes.outputs[i].role != OutputRole::Unusable &&
          outputs[outputs[i].covers[0]].ownInput && !isText(*outputs[i].shape))
        return true;
    }
    return false;
  };
  return duel_[0].outputs.size() != duel_[1].outputs.size() || filtersInPlace(0) || filtersInPlace(1);
}

MappingSearch::SampleSet MappingSearch::joinOutputs(Mapping& mapping, bool viewsFirst) const {
  std::vector<const Candidate*> ranked;
  for (const Candidate& candidate : candidates_) ranked.push_back(&candidate);
  const auto roleOf = [&](const Candidate& c, SideIndex side) {
    return duel_[side].notes.outputs[c.joint[side]].role;
  };
  const auto rank = [&](const Candidate* c) {
    const bool bothSpeak = std::min(roleOf(*c, 0), roleOf(*c, 1)) >= OutputRole::Echo;
    // A view that explains more of the outputs is better than a plain port that agrees as often.
    const std::size_t covered =
        duel_[0].outputs[c->joint[0]].covers.size() + duel_[1].outputs[c->joint[1]].covers.size();
    return std::tuple(bothSpeak, c->agreeing.count(), viewsFirst ? covered : 0, c->merit);
  };
  std::stable_sort(ranked.begin(), ranked.end(),
                   [&](const Candidate* a, const Candidate* b) { return rank(a) > rank(b); });

  std::array taken = {std::vector<bool>(duel_[0].outputs.size()), std::vector<bool>(duel_[1].outputs.size())};
  SampleSet agreeing = SampleSet().set();
  for (const bool needed : {true, false}) {
    for (const Candidate* candidate : ranked) {
      bool isFree = true;
      bool isNeeded = false;
      for (const SideIndex side : kSides) {
        for (const std::size_t plain : duel_[side].outputs[candidate->joint[side]].covers) {
          isFree &= !taken[side][plain];
          isNeeded |= duel_[side].notes.outputs[plain].role == OutputRole::Informative;
        }
      }
      // Echoes need no partner, unless they are all there is; then each that has one is held to it.
      const bool bothEcho = roleOf(*candidate, 0) == roleOf(*candidate, 1);
      const bool isWanted =
          needed ? isNeeded
                 : mapping.outputs.empty() ||
                       (bothEcho && (candidate->agreeing & agreeing) == (ranked[0]->agreeing & agreeing));
      if (!isFree || !isWanted) continue;
      for (const SideIndex side : kSides) {
        for (const std::size_t plain : duel_[side].outputs[candidate->joint[side]].covers)
          taken[side][plain] = true;
      }
      mapping.outputs.push_back(candidate->joint);
      agreeing &= candidate->agreeing;
    }
  }
  return agreeing;
}

// Pointers for output are null together when what they receive is joined.
void MappingSearch::joinPresences(Mapping& mapping) const {
  const auto presenceOf = [&](SideIndex side, std::uint32_t output) -> std::optional<std::uint32_t> {
    for (std::uint32_t i = 0; i < duel_[side].inputs.size(); ++i) {
      const InputPort& port = duel_[side].inputs[i];
      if (port.kind == PortKind::Presence && port.path.slot == duel_[side].outputs[output].path.slot)
        return i;
    }
    return std::nullopt;
  };
  for (const Joint& joint : mapping.outputs) {
    const auto first = presenceOf(0, joint[0]);
    const auto second = presenceOf(1, joint[1]);
    if (first && second) mapping.inputs.push_back({*first, *second});
  }
}

std::optional<MappingSearch::Found> MappingSearch::evaluate(std::span<const Joint> inputs,
                                                            std::size_t missesAllowed) {
  SampleSet returned;
  std::size_t threwAlike = 0;
  std::size_t endedApart = 0;
  std::size_t hopeless = 0;
  for (Candidate& candidate : candidates_) candidate.agreeing.reset();
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    const auto& [side, run] = samples_[i];
    const bool fits = run.call.completed() && duel_.carry(side, run, inputs, other_);
    work_ += fits ? other_.call.work : 0;
    if (!fits || !other_.call.completed()) continue;
    if (!run.call.returned() || !other_.call.returned()) {
      ++(run.call.hash() == other_.call.hash() ? threwAlike : endedApart);
    } else {
      returned.set(i);
      const std::array<const Run*, 2> runs = {side == 0 ? &run : &other_, side == 0 ? &other_ : &run};
      bool any = candidates_.empty();
      for (Candidate& candidate : candidates_) {
        candidate.agreeing[i] = candidate.agreement(runs[0]->outputs[candidate.joint[0]],
                                                    runs[1]->outputs[candidate.joint[1]], run.input);
        any |= candidate.agreeing[i];
      }
      hopeless += !any;
    }
    if (hopeless + endedApart > missesAllowed) return std::nullopt;
  }
  if (returned.none() && threwAlike + endedApart == 0) return std::nullopt;
  Found found{{{inputs.begin(), inputs.end()}, {}}};
  const std::size_t agreeing = (joinOutputs(found.mapping, prefersViews()) & returned).count();
  joinPresences(found.mapping);
  found.agreed = agreeing + threwAlike;
  found.missed = returned.count() - agreeing + endedApart;
  return found;
}

// Swaps two partners at a time while that helps.
void MappingSearch::climb(std::optional<Found>& best) {
  for (bool improved = best.has_value(); improved && !isExact(*best) && work_ < kMostWork;) {
    improved = false;
    std::vector<Joint> joints = best->mapping.inputs;
    std::erase_if(joints,
                  [&](const Joint& joint) { return duel_[0].inputs[joint[0]].kind == PortKind::Presence; });
    for (std::size_t i = 0; i < joints.size() && !improved && work_ < kMostWork; ++i) {
      for (std::size_t j = 0; j < i && !improved; ++j) {
        std::swap(joints[i][1], joints[j][1]);
        auto found = matcher_.canJoin(joints[i]) && matcher_.canJoin(joints[j])
                         ? evaluate(joints, best->missed)
                         : std::nullopt;
        improved = found && isBetter(*found, best);
        if (improved) best = std::move(found);
        std::swap(joints[i][1], joints[j][1]);
      }
    }
  }
}

std::optional<MappingSearch::Found> MappingSearch::best() {
  listCandidates();
  work_ = 0;
  std::optional<Found> best;
  std::size_t tried = 0;
  const bool wasExhaustive = matcher_.forEach([&](std::span<const Joint> inputs) {
    // Among very many ways, only those that nearly agree are worth running to the end.
    constexpr std::size_t kWaysGraded = 48;
    const std::size_t allowed = !best                   ? kMostSamples
                                : ++tried > kWaysGraded ? std::min<std::size_t>(best->missed, 2)
                                                        : best->missed + 2;
    if (auto found = evaluate(inputs, allowed); found && isBetter(*found, best)) best = std::move(found);
    return work_ < kMostWork && !(best && isExact(*best) && best->agreed * 2 >= samples_.size());
  });
  if (!wasExhaustive) climb(best);
  return best;
}

std::vector<MappingSearch::Found> MappingSearch::plausible() {
  listCandidates();
  work_ = 0;
  const std::size_t allowed = samples_.size() / 3;
  std::vector<Found> all;
  const auto consider = [&](std::optional<Found> found) {
    if (found && found->agreed > 0 && found->missed <= allowed) all.push_back(std::move(*found));
  };
  const bool wasExhaustive = matcher_.forEach([&](std::span<const Joint> inputs) {
    consider(evaluate(inputs, allowed));
    return work_ < kMostWork;
  });
  if (!wasExhaustive && all.empty()) consider(best());
  return all;
}

}  // namespace saber::profiler
