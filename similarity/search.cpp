#include "similarity/search.h"

#include <algorithm>
#include <map>
#include <set>

#include "similarity/candidates.h"

namespace saber::similarity {
namespace {

using evidence::FunctionPair;

// Named subjects are compared with every function if that takes only a few seconds.
constexpr std::size_t kAffordablePairs = 1'500;
// A bucket with more distinct behaviours than this holds functions that the probes could not tell apart.
constexpr int kMaxLeaders = 8;
// A second pass replaces the proposals that turned out to be in one family.
constexpr int kIndexPasses = 2;
// When two families' first members have no mapping or too little evidence, other members may do better.
constexpr unsigned kMaxAttempts = 3;
// Bounds the work around a function of so narrow a domain that it agrees with many unrelated ones.
constexpr std::size_t kMaxNeighbours = 32;
// Each round reaches twice as far along a chain of families that agree.
constexpr int kClosingRounds = 5;

std::vector<FunctionPair> allPairs(const Population& population) {
  std::vector<FunctionPair> pairs;
  for (const FunctionId subject : population.subjects()) {
    for (const FunctionId other : population.members()) {
      if (subject < other || !population[other].isSubject) pairs.push_back({subject, other});
    }
  }
  return pairs;
}

// Functions with the same key are probably clones. Each is compared with one leader of its bucket, and those
// that do not join its family are compared with the next leader.
void sortBuckets(const Population& population, EquivalenceGraph& graph, Hash (*keyOf)(const Traits&)) {
  std::map<Hash, std::vector<FunctionId>> buckets;
  for (const FunctionId id : population.members()) {
    if (const Hash key = keyOf(population[id]); key != 0) buckets[key].push_back(id);
  }
  for (int round = 0; round < kMaxLeaders; ++round) {
    std::vector<FunctionPair> pairs;
    for (auto& [key, bucket] : buckets) {
      const auto first =
          std::ranges::find_if(bucket, [&](FunctionId id) { return population[id].isSubject; });
      if (first == bucket.end()) continue;
      const FunctionId leader = *first;
      std::set<FunctionId> seen{graph.familyOf(leader)};
      for (const FunctionId id : bucket) {
        if (seen.insert(graph.familyOf(id)).second && graph.edge(leader, id).attempts == 0)
          pairs.push_back({leader, id});
      }
    }
    graph.run(std::move(pairs));
    for (auto& [key, bucket] : buckets) {
      const auto leader =
          std::ranges::find_if(bucket, [&](FunctionId id) { return population[id].isSubject; });
      if (leader == bucket.end()) continue;
      const FunctionId placed = graph.familyOf(*leader);
      std::erase_if(bucket, [&](FunctionId id) { return graph.familyOf(id) == placed; });
    }
  }
}

std::optional<FunctionPair> untriedPair(const EquivalenceGraph& graph, FunctionId family,
                                        FunctionId otherFamily) {
  const EquivalenceGraph::Edge edge = graph.edge(family, otherFamily);
  if (edge.agreement != nullptr || edge.hasWitness || edge.attempts >= kMaxAttempts) return std::nullopt;
  for (const FunctionId one : graph.members(family)) {
    for (const FunctionId other : graph.members(otherFamily)) {
      if (!graph.has(one, other)) return FunctionPair{one, other};
    }
  }
  return std::nullopt;
}

// Agreement on different domains is not transitive, so two neighbours of a family must be compared before
// they can share a group.
std::vector<FunctionPair> openPairs(const Population& population, const EquivalenceGraph& graph) {
  std::vector<FunctionPair> pairs;
  for (const FunctionId family : population.members()) {
    const auto neighbours =
        graph.neighbours(family).first(std::min(graph.neighbours(family).size(), kMaxNeighbours));
    for (std::size_t one = 0; one < neighbours.size(); ++one) {
      for (const FunctionId other : neighbours.subspan(one + 1)) {
        if (const auto pair = untriedPair(graph, neighbours[one], other)) pairs.push_back(*pair);
      }
    }
  }
  return pairs;
}

void sortLookAlikes(const Population& population, EquivalenceGraph& graph) {
  sortBuckets(population, graph, [](const Traits& traits) { return traits.study->fingerprint.whole; });
  sortBuckets(population, graph, [](const Traits& traits) { return traits.code; });
}

void closeGroups(const Population& population, EquivalenceGraph& graph) {
  for (int round = 0; round < kClosingRounds; ++round) graph.run(openPairs(population, graph));
}

}  // namespace

void search(const Population& population, SearchMode how, unsigned jobs, EquivalenceGraph& graph) {
  const bool hasFewSubjects = how == SearchMode::NamedSubjects &&
                              population.subjects().size() * population.members().size() <= kAffordablePairs;
  if (how == SearchMode::Exhaustive || hasFewSubjects) {
    graph.run(allPairs(population));
  } else {
    sortLookAlikes(population, graph);
    for (int pass = 0; pass < kIndexPasses; ++pass) graph.run(pairsByAnswers(population, graph, jobs));
    graph.run(pairsByLikeness(population, graph, jobs));
  }
  closeGroups(population, graph);
}

void regroup(const Population& population, EquivalenceGraph& graph) {
  sortLookAlikes(population, graph);
  closeGroups(population, graph);
}

}  // namespace saber::similarity
