#include "traces/similarity.h"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

namespace saber::traces {
namespace {

// Winkler's bonus for a common prefix, as DyCLINK sets it.
constexpr double kBonusAbove = 0.8;
constexpr double kBonusPerLabel = 0.1;
constexpr std::size_t kMaxPrefix = 5;

// The positions of each label in a list. They are taken in ascending order, each at most once.
class Places {
public:
  explicit Places(std::span<const Label> labels)
      : heads_(std::bit_ceil(2 * labels.size() + 1)), next_(labels.size()) {
    for (std::size_t place = labels.size(); place-- > 0;) {
      Head& head = headOf(labels[place]);
      next_[place] = head.place;
      head = {labels[place], static_cast<std::uint32_t>(place), true};
    }
  }

  // Takes the first free position of `label` from `low` to `high`. `low` must never decrease between calls.
  std::optional<std::size_t> take(Label label, std::size_t low, std::size_t high) {
    std::uint32_t& place = headOf(label).place;
    while (place < low) place = next_[place];
    if (place > high) return std::nullopt;
    return std::exchange(place, next_[place]);
  }

private:
  struct Head {
    Label label = 0;
    std::uint32_t place = UINT32_MAX;
    bool isUsed = false;
  };

  Head& headOf(Label label) {
    const std::size_t mask = heads_.size() - 1;
    std::size_t slot = label & mask;
    while (heads_[slot].isUsed && heads_[slot].label != label) slot = (slot + 1) & mask;
    return heads_[slot];
  }

  std::vector<Head> heads_;
  std::vector<std::uint32_t> next_;
};

// Each label matches the first free one in range, as in the usual double loop but without its quadratic cost.
double jaro(std::span<const Label> first, std::span<const Label> second) {
  const std::size_t range = std::max<std::size_t>(std::max(first.size(), second.size()) / 2, 1) - 1;
  Places places(second);
  std::vector<char> leftMatched(first.size());
  std::vector<char> rightMatched(second.size());
  double matches = 0;
  for (std::size_t left = 0; left < first.size(); ++left) {
    const auto right = places.take(first[left], left - std::min(left, range), left + range);
    if (!right) continue;
    leftMatched[left] = rightMatched[*right] = 1;
    ++matches;
  }
  if (matches == 0) return 0;

  double outOfOrder = 0;
  for (std::size_t left = 0, right = 0; left < first.size(); ++left) {
    if (leftMatched[left] == 0) continue;
    while (rightMatched[right] == 0) ++right;
    if (first[left] != second[right++]) ++outOfOrder;
  }
  return (matches / static_cast<double>(first.size()) + matches / static_cast<double>(second.size()) +
          (matches - outOfOrder / 2) / matches) /
         3;
}

}  // namespace

double jaroWinkler(std::span<const Label> first, std::span<const Label> second) {
  const double plain = jaro(first, second);
  if (plain <= kBonusAbove) return plain;
  const std::size_t prefix = std::ranges::mismatch(first, second).in1 - first.begin();
  return plain + kBonusPerLabel * static_cast<double>(std::min(prefix, kMaxPrefix)) * (1 - plain);
}

double similarity(const Graph& first, const Graph& second) {
  return jaroWinkler(first.ranked, second.ranked);
}

std::optional<double> bestMatchSimilarity(std::span<const Graph> first, std::span<const Graph> second) {
  if (first.empty() || second.empty()) return std::nullopt;
  double sum = 0;
  std::vector<double> bestOfSecond(second.size());
  for (const Graph& graph : first) {
    double best = 0;
    for (std::size_t other = 0; other < second.size(); ++other) {
      const double score = similarity(graph, second[other]);
      best = std::max(best, score);
      bestOfSecond[other] = std::max(bestOfSecond[other], score);
    }
    sum += best;
  }
  for (const double best : bestOfSecond) sum += best;
  return sum / static_cast<double>(first.size() + second.size());
}

}  // namespace saber::traces
