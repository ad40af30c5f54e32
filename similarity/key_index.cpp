#include "similarity/key_index.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace saber::similarity {
namespace {

// The index entries read for one query. This is far cheaper than running one pair, and covers all entries in
// a code base of a few hundred functions.
constexpr std::size_t kMaxVisits = 30'000;

}  // namespace

KeyIndex::KeyIndex(std::vector<Keys> sets) : sets_(std::move(sets)), weights_(sets_.size()) {
  for (std::size_t set = 0; set < sets_.size(); ++set) {
    Keys& keys = sets_[set];
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    for (const Hash key : keys) holders_[key].push_back(set);
  }
  for (std::size_t set = 0; set < sets_.size(); ++set) {
    std::vector<std::pair<std::size_t, Hash>> byRarity;
    for (const Hash key : sets_[set]) byRarity.emplace_back(holders_[key].size(), key);
    std::ranges::sort(byRarity);
    sets_[set].clear();
    for (const auto& [holders, key] : byRarity) {
      sets_[set].push_back(key);
      weights_[set] += weightOf(holders);
    }
  }
}

double KeyIndex::weightOf(std::size_t holders) const {
  return std::log(static_cast<double>(sets_.size() + 1) / static_cast<double>(holders));
}

std::vector<KeyIndex::Neighbour> KeyIndex::nearest(std::size_t set, Measure measure, std::size_t count,
                                                   FunctionRef<bool(std::size_t)> isWanted) const {
  thread_local std::vector<double> zeros;
  zeros.resize(std::max(zeros.size(), sets_.size()));
  const std::span<double> shared = zeros;  // reset to zeros before returning
  std::vector<std::uint32_t> seen;
  std::size_t visits = 0;
  for (const Hash key : sets_[set]) {
    const std::vector<std::uint32_t>& holders = holders_.at(key);
    visits += holders.size();
    if (visits > kMaxVisits) break;
    const double weight = weightOf(holders.size());
    for (const std::uint32_t other : holders) {
      if (shared[other] == 0) seen.push_back(other);
      shared[other] += weight;
    }
  }

  std::vector<Neighbour> neighbours;
  for (const std::uint32_t other : seen) {
    const double whole =
        measure == Measure::Overlap ? std::sqrt(weights_[set] * weights_[other]) : weights_[set];
    if (other != set && isWanted(other)) neighbours.push_back({other, shared[other] / whole});
    shared[other] = 0;
  }
  // Ties go to the sets that follow this one, so that not all queries get the same few.
  const auto order = [&](const Neighbour& neighbour) {
    return std::pair(-neighbour.score, neighbour.set - set);
  };
  const auto kept = neighbours.begin() + static_cast<std::ptrdiff_t>(std::min(count, neighbours.size()));
  std::ranges::partial_sort(neighbours, kept, {}, order);
  neighbours.erase(kept, neighbours.end());
  return neighbours;
}

}  // namespace saber::similarity
