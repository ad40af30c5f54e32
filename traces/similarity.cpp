#include "traces/similarity.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace saber::traces {
namespace {

// Winkler's bonus for a common prefix, as DyCLINK sets it.
constexpr double kBonusAbove = 0.8;
constexpr double kBonusPerLabel = 0.1;
constexpr std::size_t kMaxPrefix = 5;

using Occurrence = std::pair<Label, std::uint32_t>;

std::vector<Occurrence> byLabel(std::span<const Label> labels) {
  std::vector<Occurrence> occurrences;
  occurrences.reserve(labels.size());
  for (const Label label : labels) occurrences.emplace_back(label, occurrences.size());
  std::ranges::sort(occurrences);
  return occurrences;
}

// Each label matches the first free one in range. Walking the occurrences of one label at a time finds the
// same matches as the usual double loop, without its quadratic cost.
double jaro(std::span<const Label> first, std::span<const Label> second) {
  const std::size_t range = std::max<std::size_t>(std::max(first.size(), second.size()) / 2, 1) - 1;
  const std::vector<Occurrence> lefts = byLabel(first);
  const std::vector<Occurrence> rights = byLabel(second);
  std::vector<char> leftMatched(first.size());
  std::vector<char> rightMatched(second.size());
  double matches = 0;
  for (auto left = lefts.begin(), right = rights.begin(); left != lefts.end() && right != rights.end();) {
    const auto [low, high] = std::minmax(left->second, right->second);
    if (left->first == right->first && high - low <= range) {
      leftMatched[left++->second] = rightMatched[right++->second] = 1;
      ++matches;
    } else if (*left < *right) {
      ++left;
    } else {
      ++right;
    }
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
