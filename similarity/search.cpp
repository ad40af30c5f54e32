#include "similarity/search.h"

#include <algorithm>
#include <map>
#include <set>

#include "similarity/candidates.h"

namespace saber::similarity {
namespace {

// Named subjects meet every function while that takes a few seconds.
constexpr std::size_t kAffordablePairs = 1'500;
// A bucket with more behaviours than this is of functions that the probes could not tell apart.
constexpr int kMaxLeaders = 8;
// A second pass fills the places that were taken by functions which turned out to be relatives.
constexpr int kIndexPasses = 2;
// When two families' first members have no mapping or thin evidence, others may do better.
constexpr unsigned kMaxAttempts = 3;
// Bounds the work around a function of so narrow a domain that it agrees with many unrelated ones.
constexpr std::size_t kMaxAllies = 32;
// Each round reaches twice as far along a chain of allies.
constexpr int kClosingRounds = 5;

std::vector<Pair> allPairs(const Population& population) {
  std::vector<Pair> pairs;
  for (const FunctionId subject : population.subjects()) {
    for (const FunctionId other : population.members()) {
      if (subject < other || !population[other].isSubject) pairs.push_back({subject, other});
    }
  }
  return pairs;
}

// Functions with the same key are probably clones. Each meets one leader, and those left over the next.
void sortBuckets(const Population& population, Ledger& ledger, Hash (*keyOf)(const Traits&)) {
  std::map<Hash, std::vector<FunctionId>> buckets;
  for (const FunctionId id : population.members()) {
    if (const Hash key = keyOf(population[id]); key != 0) buckets[key].push_back(id);
  }
  for (int round = 0; round < kMaxLeaders; ++round) {
    std::vector<Pair> pairs;
    for (auto& [key, bucket] : buckets) {
      const auto first =
          std::ranges::find_if(bucket, [&](FunctionId id) { return population[id].isSubject; });
      if (first == bucket.end()) continue;
      const FunctionId leader = *first;
      std::set<FunctionId> met{ledger.familyOf(leader)};
      for (const FunctionId id : bucket) {
        if (met.insert(ledger.familyOf(id)).second && ledger.bond(leader, id).attempts == 0) {
          pairs.push_back({leader, id});
        }
      }
    }
    ledger.run(std::move(pairs));
    for (auto& [key, bucket] : buckets) {
      const auto leader =
          std::ranges::find_if(bucket, [&](FunctionId id) { return population[id].isSubject; });
      if (leader == bucket.end()) continue;
      const FunctionId placed = ledger.familyOf(*leader);
      std::erase_if(bucket, [&](FunctionId id) { return ledger.familyOf(id) == placed; });
    }
  }
}

std::optional<Pair> untriedPair(const Ledger& ledger, FunctionId family, FunctionId otherFamily) {
  const Ledger::Bond bond = ledger.bond(family, otherFamily);
  if (bond.agreement != nullptr || bond.hasWitness || bond.attempts >= kMaxAttempts) return std::nullopt;
  for (const FunctionId one : ledger.members(family)) {
    for (const FunctionId other : ledger.members(otherFamily)) {
      if (!ledger.has(one, other)) return Pair{one, other};
    }
  }
  return std::nullopt;
}

// Agreement on different domains is not transitive, so two allies of a family must meet before they share a
// group.
std::vector<Pair> openPairs(const Population& population, const Ledger& ledger) {
  std::vector<Pair> pairs;
  for (const FunctionId family : population.members()) {
    const auto allies = ledger.allies(family).first(std::min(ledger.allies(family).size(), kMaxAllies));
    for (std::size_t one = 0; one < allies.size(); ++one) {
      for (const FunctionId other : allies.subspan(one + 1)) {
        if (const auto pair = untriedPair(ledger, allies[one], other)) pairs.push_back(*pair);
      }
    }
  }
  return pairs;
}

}  // namespace

void search(const Population& population, const Settings& settings, unsigned jobs, Ledger& ledger) {
  const bool hasFewSubjects = !settings.subjects.empty() &&
                              population.subjects().size() * population.members().size() <= kAffordablePairs;
  if (settings.exhaustive || hasFewSubjects) {
    ledger.run(allPairs(population));
  } else {
    sortBuckets(population, ledger, [](const Traits& traits) { return traits.study->fingerprint.whole; });
    sortBuckets(population, ledger, [](const Traits& traits) { return traits.code; });
    for (int pass = 0; pass < kIndexPasses; ++pass) ledger.run(pairsByAnswers(population, ledger, jobs));
    ledger.run(pairsByLikeness(population, ledger, jobs));
  }
  for (int round = 0; round < kClosingRounds; ++round) ledger.run(openPairs(population, ledger));
}

}  // namespace saber::similarity
