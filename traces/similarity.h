#pragma once

#include <optional>
#include <span>

#include "traces/graph.h"

namespace saber::traces {

// The Jaro-Winkler similarity of the ranked labels, from 0 to 1. Symmetric.
double similarity(const Graph& first, const Graph& second);

// For calls that cannot be paired by input: the mean of each call's best match, in both directions. Nothing
// if either has no calls.
std::optional<double> bestMatchSimilarity(std::span<const Graph> first, std::span<const Graph> second);

double jaroWinkler(std::span<const Label> first, std::span<const Label> second);

}  // namespace saber::traces
