#include "core/reference_graph.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

namespace saber {
namespace {

using Node = ReferenceGraph::Node;

constexpr Node kNodes = 12;

ReferenceGraph randomGraph(std::mt19937& random) {
  ReferenceGraph graph{std::vector<std::vector<Node>>(kNodes)};
  for (auto edges = random() % (std::size_t{2} * kNodes); edges > 0; --edges)
    graph.edges[random() % kNodes].push_back(random() % kNodes);
  return graph;
}

std::vector<Hash> distinctLabels(std::size_t count) {
  std::vector<Hash> labels(count);
  std::iota(labels.begin(), labels.end(), 1);
  return labels;
}

TEST(ReferenceGraph, ALabelChangesTheHashesOfExactlyTheNodesThatReachIt) {
  for (unsigned seed = 0; seed < 500; ++seed) {
    std::mt19937 random(seed);
    const ReferenceGraph graph = randomGraph(random);
    std::vector<Hash> labels = distinctLabels(kNodes);
    const std::vector<Hash> before = graph.transitiveHashes(labels);
    const Node edited = random() % kNodes;
    labels[edited] += kNodes;
    const std::vector<Hash> after = graph.transitiveHashes(labels);
    for (Node node = 0; node < kNodes; ++node)
      ASSERT_EQ(before[node] != after[node], std::ranges::count(graph.nodesFrom(node), edited) > 0) << seed;
  }
}

TEST(ReferenceGraph, HashesDoNotDependOnTheNumbersOfTheNodes) {
  for (unsigned seed = 0; seed < 500; ++seed) {
    std::mt19937 random(seed);
    const ReferenceGraph graph = randomGraph(random);
    std::vector<Hash> labels = distinctLabels(kNodes);
    std::vector<Hash> hashes = graph.transitiveHashes(labels);

    ReferenceGraph reversed{{graph.edges.rbegin(), graph.edges.rend()}};
    for (std::vector<Node>& targets : reversed.edges) {
      for (Node& target : targets) target = kNodes - 1 - target;
    }
    std::ranges::reverse(labels);
    std::ranges::reverse(hashes);
    ASSERT_EQ(reversed.transitiveHashes(labels), hashes) << seed;
  }
}

TEST(ReferenceGraph, HashesAChainOfAMillionNodes) {
  constexpr Node kLength = 1'000'000;
  ReferenceGraph graph{std::vector<std::vector<Node>>(kLength)};
  for (Node node = 1; node < kLength; ++node) graph.edges[node - 1] = {node};
  std::vector<Hash> labels = distinctLabels(kLength);
  const Hash before = graph.transitiveHashes(labels).front();
  labels.back() = 0;
  EXPECT_NE(graph.transitiveHashes(labels).front(), before);
}

}  // namespace
}  // namespace saber
