#include "solver/encoding/paths.h"

#include <algorithm>

namespace saber::solver {
namespace {

Arrival mergeTwo(Arrival one, const Arrival& other) {
  const std::size_t shared = one.path.sharedLength(other.path);
  const Term isFirst = one.path.conditionAfter(shared);
  one.path = one.path.prefix(shared).then(isFirst | other.path.conditionAfter(shared));
  one.state.callCount = select(isFirst, one.state.callCount, other.state.callCount);
  for (auto [mine, theirs] : llvm::zip(one.state.regions, other.state.regions))
    mine = Memory::either(isFirst, mine, theirs);
  for (auto [mine, theirs] : llvm::zip(one.values, other.values)) mine = select(isFirst, mine, theirs);
  return one;
}

}  // namespace

Path Path::then(Term outcome) const {
  const Term opposite = ~outcome;
  for (const Step& step : steps_) {
    if (step.outcome == outcome) return *this;
    if (step.outcome == opposite) outcome = outcome->terms->truth(false);
  }
  Path longer = *this;
  longer.steps_.push_back({outcome, condition() & outcome});
  return longer;
}

std::size_t Path::sharedLength(const Path& other) const {
  return std::ranges::mismatch(steps_, other.steps_, {}, &Step::outcome, &Step::outcome).in1 - steps_.begin();
}

Path Path::prefix(std::size_t length) const {
  Path shorter = *this;
  shorter.steps_.resize(length);
  return shorter;
}

Term Path::conditionAfter(std::size_t length) const {
  Term all = steps_.front().outcome;
  for (const Step& step : llvm::drop_begin(steps_, length)) all = all & step.outcome;
  return all;
}

bool Path::operator<(const Path& other) const {
  const auto id = [](const Step& step) { return step.outcome->id; };
  return std::ranges::lexicographical_compare(steps_, other.steps_, {}, id, id);
}

std::optional<Arrival> merge(std::vector<Arrival> arrivals) {
  if (arrivals.empty()) return std::nullopt;
  llvm::sort(arrivals, [](const Arrival& one, const Arrival& other) { return one.path < other.path; });
  const auto sharedWithNext = [&](std::size_t i) {
    return arrivals[i].path.sharedLength(arrivals[i + 1].path);
  };
  while (arrivals.size() > 1) {
    std::size_t closest = 0;
    for (std::size_t i = 1; i + 1 < arrivals.size(); ++i) {
      if (sharedWithNext(i) > sharedWithNext(closest)) closest = i;
    }
    arrivals[closest] = mergeTwo(std::move(arrivals[closest]), arrivals[closest + 1]);
    arrivals.erase(arrivals.begin() + static_cast<std::ptrdiff_t>(closest) + 1);
  }
  return std::move(arrivals.front());
}

}  // namespace saber::solver
