#include "similarity/key_index.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace saber::similarity {
namespace {

// The index entries read for one query. This is far cheaper than running one pair, and covers all entries in
// a code base of a few hundred functions.
constexpr std::size_t kMaxVisits = 30'000;

}  // namespace

KeyIndex::KeyIndex(std::vector<Keys> sets) : sets_(sets.size()), weights_(sets.size()) {
  std::vector<std::pair<Hash, std::uint32_t>> entries;
  for (std::uint32_t set = 0; set < sets.size(); ++set) {
    for (const Hash key : sets[set]) entries.emplace_back(key, set);
  }
  std::ranges::sort(entries);
  entries.erase(std::ranges::unique(entries).begin(), entries.end());
  for (const auto& [key, set] : entries) holders_.push_back(set);
  for (std::uint32_t begin = 0, end = 0; begin < entries.size(); begin = end) {
    while (end < entries.size() && entries[end].first == entries[begin].first) ++end;
    for (std::uint32_t at = begin; at < end; ++at) sets_[holders_[at]].push_back({end - begin, begin});
  }
  for (std::size_t set = 0; set < sets_.size(); ++set) {
    std::ranges::sort(sets_[set]);
    for (const Holders holders : sets_[set]) weights_[set] += weightOf(holders.count);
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
  thread_local std::vector<std::uint32_t> visited(kMaxVisits);
  const std::span<std::uint32_t> seen = visited;
  std::size_t seenCount = 0;
  std::size_t visits = 0;
  for (const Holders holders : sets_[set]) {
    visits += holders.count;
    if (visits > kMaxVisits) break;
    const double weight = weightOf(holders.count);
    for (const std::uint32_t other : std::span(holders_).subspan(holders.begin, holders.count)) {
      // Whether a set is new cannot be predicted, so this has no branch.
      seen[seenCount] = other;
      seenCount += static_cast<std::size_t>(shared[other] == 0);
      shared[other] += weight;
    }
  }

  // Ties go to the sets that follow this one, so that not all queries get the same few.
  const auto order = [&](const Neighbour& neighbour) {
    return std::pair(-neighbour.score, neighbour.set - set);
  };
  std::vector<Neighbour> best;
  for (const std::uint32_t other : seen.first(seenCount)) {
    const double whole =
        measure == Measure::Overlap ? std::sqrt(weights_[set] * weights_[other]) : weights_[set];
    const Neighbour found{other, std::exchange(shared[other], 0) / whole};
    const bool isFull = best.size() == count;
    if ((isFull && (count == 0 || order(best.back()) < order(found))) || other == set || !isWanted(other))
      continue;
    if (isFull) best.pop_back();
    best.insert(std::ranges::upper_bound(best, order(found), {}, order), found);
  }
  return best;
}

}  // namespace saber::similarity
