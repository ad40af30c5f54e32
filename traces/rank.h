// RecorderOptions the instructions in the dependency graph of a call (graph.h) by importance, using PageRank.
// Two graphs are then compared by their ordered lists of instructions.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "traces/graph.h"

namespace saber::traces {

// Returns one rank for each node; the ranks sum to 1. `edges` must be sorted by `from`, then `to`.
std::vector<double> pageRank(std::size_t nodeCount, std::span<const Edge> edges);

// Sets `ranked` and `centroid` from the nodes and edges.
void rank(Graph& graph);

}  // namespace saber::traces
