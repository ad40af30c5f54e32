// Scores how similar two executions are, from 0 to 1. Each is a dependency graph (graph.h) whose instructions
// are ordered by PageRank, and the score is the Jaro-Winkler similarity of the two ordered lists.
#pragma once

#include <optional>
#include <span>

#include "traces/graph.h"

namespace saber::traces {

// The Jaro-Winkler similarity of the ranked labels, from 0 to 1. Symmetric.
double similarity(const Graph& first, const Graph& second);

// Scores two sets of calls that cannot be paired by input: returns the mean of each call's best match in the
// other set, in both directions. Returns nothing if either set is empty.
std::optional<double> bestMatchSimilarity(std::span<const Graph> first, std::span<const Graph> second);

double jaroWinkler(std::span<const Label> first, std::span<const Label> second);

}  // namespace saber::traces
