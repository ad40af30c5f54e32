#include "profiler/pairs/mapping_search.h"

#include <tuple>

#include "profiler/pairs/namesakes.h"

namespace saber::profiler::pairs {
namespace {

using namespace evidence;
using namespace study;
using conversion::View;

constexpr std::size_t kPlainSamples = 8;   // for each function
constexpr std::size_t kOtherSamples = 10;  // for each function
constexpr std::size_t kHeaviestSample = 200;
constexpr std::size_t kEnoughAgreement = 4;  // fewer agreeing samples than this may be chance
constexpr std::size_t kMostCandidates = 400;
constexpr std::int64_t kMostWork = 30'000'000;
constexpr std::int64_t kMostAssumedWork = 400'000;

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

MappingSearch::MappingSearch(PairRunner& runner) : runner_(runner), matcher_(runner) {
  for (std::size_t i = 0; i < kPlainSamples + kOtherSamples; ++i) {
    for (const SideIndex side : kSides) {
      const CallModel& model = runner[side].model;
      const std::size_t plain = std::min<std::size_t>(model.plainTestInputs, kPlainSamples);
      const std::size_t others = model.testInputs.size() - model.plainTestInputs;
      const std::size_t index =
          i < plain ? i
                    : model.plainTestInputs + (i - plain) * std::max<std::size_t>(1, others / kOtherSamples);
      if (index < model.testInputs.size() && (i == 0 || weight(model.testInputs[index]) <= kHeaviestSample))
        take(samples_.emplace_back(), side, model.testInputs[index]);
    }
  }
}

bool MappingSearch::hasWorkLeft() const {
  return work_ < (runner_.assumesEverything() ? kMostAssumedWork : kMostWork);
}

MappingSearch::Sample& MappingSearch::take(Sample& place, SideIndex side, const execution::Input& input) {
  place.side = side;
  place.run.input = input;
  runner_[side].run(place.run);
  return place;
}

void MappingSearch::addSample(const SidedInput& sample) {
  if (samples_.size() == kMostSamples) samples_.pop_back();
  take(samples_.emplace_front(), sample.side, sample.input);
}

void MappingSearch::listCandidates() {
  candidates_.clear();
  const auto consider = [&](std::uint32_t first, std::uint32_t second, bool bothVary) {
    const std::array ports = {&runner_[0].outputs[first], &runner_[1].outputs[second]};
    const std::array roles = {runner_[0].model.outputs[first].role, runner_[1].model.outputs[second].role};
    const auto [lower, higher] = std::minmax(roles[0], roles[1]);
    if (lower == OutputRole::Unusable || higher < OutputRole::Echo || (lower >= OutputRole::Echo) != bothVary)
      return;
    if (candidates_.size() == kMostCandidates || !areComparable(*ports[0], *ports[1])) return;
    if (runner_[0].isSystemCall(*ports[0]) != runner_[1].isSystemCall(*ports[1])) return;
    if (!mayPairOutputs(runner_, {first, second})) return;
    if (!bothVary && (runner_[0].isStatic(*ports[0]) || runner_[1].isStatic(*ports[1]))) return;
    const int views = (ports[0]->view != View::Plain) + (ports[1]->view != View::Plain);
    // A stream to which nothing is printed is the least natural partner for a result.
    const bool isSilent = !bothVary && ports[roles[0] == lower ? 0 : 1]->isPrinted;
    const int merit = static_cast<int>(lower) * 4 - views - (isSilent ? 8 : 0);
    candidates_.push_back({{first, second}, OutputAgreement(*ports[0], *ports[1]), merit, {}});
  };
  for (const bool bothVary : {true, false}) {
    for (std::uint32_t first = 0; first < runner_[0].outputs.size(); ++first) {
      for (std::uint32_t second = 0; second < runner_[1].outputs.size(); ++second)
        consider(first, second, bothVary);
    }
  }
}

// When both functions use the same idiom, a view would only hide a difference, such as a missing terminator.
// The exception is an array that is filtered in place: what remains after the kept items is not a difference.
bool MappingSearch::prefersViews() const {
  const auto filtersInPlace = [&](SideIndex side) {
    const conversion::OutputPorts& outputs = runner_[side].outputs;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      if (outputs[i].view == View::Prefix && runner_[side].model.outputs[i].role != OutputRole::Unusable &&
          outputs[outputs[i].covers[0]].ownInput && !isText(*outputs[i].shape))
        return true;
    }
    return false;
  };
  return runner_[0].outputs.size() != runner_[1].outputs.size() || filtersInPlace(0) || filtersInPlace(1);
}

MappingSearch::SampleSet MappingSearch::pairOutputs(Mapping& mapping, bool viewsFirst) const {
  std::vector<const Candidate*> ranked;
  for (const Candidate& candidate : candidates_) ranked.push_back(&candidate);
  const auto roleOf = [&](const Candidate& c, SideIndex side) {
    return runner_[side].model.outputs[c.link[side]].role;
  };
  const auto rank = [&](const Candidate* c) {
    const bool bothVary = std::min(roleOf(*c, 0), roleOf(*c, 1)) >= OutputRole::Echo;
    // A view that explains more of the outputs is better than a plain port that agrees as often.
    const std::size_t covered =
        runner_[0].outputs[c->link[0]].covers.size() + runner_[1].outputs[c->link[1]].covers.size();
    return std::tuple(bothVary, c->agreeing.count(), viewsFirst ? covered : 0, c->merit);
  };
  std::ranges::stable_sort(ranked, [&](const Candidate* a, const Candidate* b) { return rank(a) > rank(b); });

  std::array taken = {std::vector<bool>(runner_[0].outputs.size()),
                      std::vector<bool>(runner_[1].outputs.size())};
  SampleSet agreeing = SampleSet().set();
  for (const bool needed : {true, false}) {
    for (const Candidate* candidate : ranked) {
      bool isFree = true;
      bool isNeeded = false;
      for (const SideIndex side : kSides) {
        for (const std::size_t plain : runner_[side].outputs[candidate->link[side]].covers) {
          isFree &= !taken[side][plain];
          isNeeded |= runner_[side].model.outputs[plain].role == OutputRole::Informative;
        }
      }
      // An output that copies an input needs no partner. It gets one if there are no other outputs, or if the
      // partner has the same role and agrees equally well.
      const bool bothEcho = roleOf(*candidate, 0) == roleOf(*candidate, 1);
      const bool isWanted =
          needed ? isNeeded
                 : mapping.outputs.empty() ||
                       (bothEcho && (candidate->agreeing & agreeing) == (ranked[0]->agreeing & agreeing));
      if (!isFree || !isWanted) continue;
      for (const SideIndex side : kSides) {
        for (const std::size_t plain : runner_[side].outputs[candidate->link[side]].covers)
          taken[side][plain] = true;
      }
      mapping.outputs.push_back(candidate->link);
      agreeing &= candidate->agreeing;
    }
  }
  return agreeing;
}

// When two out-parameters are paired, their pointers are also null together.
void MappingSearch::pairPresences(Mapping& mapping) const {
  const auto presenceOf = [&](SideIndex side, std::uint32_t output) -> std::optional<std::uint32_t> {
    for (std::uint32_t i = 0; i < runner_[side].inputs.size(); ++i) {
      const conversion::InputPort& port = runner_[side].inputs[i];
      if (port.kind == conversion::PortKind::Presence &&
          port.path.slot == runner_[side].outputs[output].path.slot)
        return i;
    }
    return std::nullopt;
  };
  for (const PortPair& link : mapping.outputs) {
    const auto first = presenceOf(0, link[0]);
    const auto second = presenceOf(1, link[1]);
    if (first && second) mapping.inputs.push_back({*first, *second});
  }
}

std::optional<MappingSearch::Found> MappingSearch::evaluate(std::span<const PortPair> inputs,
                                                            std::size_t missesAllowed) {
  SampleSet returned;
  std::size_t threwAlike = 0;
  std::size_t endedDifferently = 0;
  std::size_t unexplained = 0;
  for (Candidate& candidate : candidates_) candidate.agreeing.reset();
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    const auto& [side, run] = samples_[i];
    const bool fits = run.call.completed() && runner_.carry(side, run, inputs, other_);
    work_ += fits ? other_.call.work : 0;
    if (!fits || !other_.call.completed()) continue;
    if (!run.call.returned() || !other_.call.returned()) {
      ++(run.call.hash() == other_.call.hash() ? threwAlike : endedDifferently);
    } else {
      returned.set(i);
      const std::array<const Run*, 2> runs = {side == 0 ? &run : &other_, side == 0 ? &other_ : &run};
      bool any = candidates_.empty();
      for (Candidate& candidate : candidates_) {
        candidate.agreeing[i] = candidate.agreement(runs[0]->outputs[candidate.link[0]],
                                                    runs[1]->outputs[candidate.link[1]], run.input);
        any |= candidate.agreeing[i];
      }
      unexplained += !any;
    }
    if (unexplained + endedDifferently > missesAllowed) return std::nullopt;
  }
  if (returned.none() && threwAlike + endedDifferently == 0) return std::nullopt;
  Found found{{{inputs.begin(), inputs.end()}, {}}};
  const std::size_t agreeing = (pairOutputs(found.mapping, prefersViews()) & returned).count();
  pairRemainingOutputs(runner_, found.mapping);
  pairPresences(found.mapping);
  found.agreed = agreeing + threwAlike;
  found.missed = returned.count() - agreeing + endedDifferently;
  return found;
}

// Hill climbing: swaps the partners of two inputs at a time, for as long as that improves the agreement.
void MappingSearch::climb(std::optional<Found>& best) {
  for (bool improved = best.has_value(); improved && !isExact(*best) && hasWorkLeft();) {
    improved = false;
    std::vector<PortPair> links = best->mapping.inputs;
    std::erase_if(links, [&](const PortPair& link) {
      return runner_[0].inputs[link[0]].kind == conversion::PortKind::Presence;
    });
    for (std::size_t i = 0; i < links.size() && !improved && hasWorkLeft(); ++i) {
      for (std::size_t j = 0; j < i && !improved; ++j) {
        std::swap(links[i][1], links[j][1]);
        auto found = matcher_.canPair(links[i]) && matcher_.canPair(links[j]) ? evaluate(links, best->missed)
                                                                              : std::nullopt;
        improved = found && isBetter(*found, best);
        if (improved) best = std::move(found);
        std::swap(links[i][1], links[j][1]);
      }
    }
  }
}

std::optional<MappingSearch::Found> MappingSearch::best() {
  listCandidates();
  work_ = 0;
  std::optional<Found> best;
  std::size_t tried = 0;
  const bool wasExhaustive = matcher_.forEach([&](std::span<const PortPair> inputs) {
    // Among very many ways, only those that nearly agree are worth running to the end.
    constexpr std::size_t kWaysGraded = 48;
    const std::size_t allowed = !best                   ? kMostSamples
                                : ++tried > kWaysGraded ? std::min<std::size_t>(best->missed, 2)
                                                        : best->missed + 2;
    if (auto found = evaluate(inputs, allowed); found && isBetter(*found, best)) best = std::move(found);
    return hasWorkLeft() && !(best && isExact(*best) && best->agreed * 2 >= samples_.size());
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
  const bool wasExhaustive = matcher_.forEach([&](std::span<const PortPair> inputs) {
    consider(evaluate(inputs, allowed));
    return hasWorkLeft();
  });
  if (!wasExhaustive && all.empty()) consider(best());
  return all;
}

}  // namespace saber::profiler::pairs
