#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "traces/graph.h"

namespace saber::traces {

// One rank for each node, summing to 1. Edges are sorted by `from`, then `to`.
std::vector<double> pageRank(std::size_t nodeCount, std::span<const Edge> edges);

// Sets `ranked` and `centroid` from the nodes and edges.
void rank(Graph& graph);

}  // namespace saber::traces
