// A directed graph whose nodes are numbered from 0. Program uses it for what refers to what.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/hash.h"

namespace saber {

struct ReferenceGraph {
  using Node = std::uint32_t;

  // All that a node reaches, in breadth-first order, starting with the node itself.
  std::vector<Node> nodesFrom(Node start) const;
  // For each node, a hash of the labels and edges of all that it reaches. The numbers of the nodes do not
  // affect it. The time is linear in the size of the graph.
  std::vector<Hash> transitiveHashes(std::span<const Hash> labels) const;

  std::vector<std::vector<Node>> edges;  // for each node
};

}  // namespace saber
