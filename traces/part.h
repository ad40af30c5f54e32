// Finds where the code of a small function has been pasted into a larger one, by comparing the dependency
// graphs of their calls (graph.h). As in the DyCLINK clone detector, it tests the windows of the larger graph
// that lie around a node like the small graph's most important one, its centroid.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "traces/graph.h"

namespace saber::traces {

// The smallest graph that is searched for. A counting loop has about eight instructions, and would be found
// in most functions.
inline constexpr std::size_t kMinPartNodes = 12;

struct PartMatch {
  double similarity = 0;
  std::uint32_t firstLine = 0;  // in the larger function
  std::uint32_t lastLine = 0;
};

// Returns the graph without its argument and return nodes, which code loses when it is pasted. It is ranked
// again.
Graph bodyOf(const Graph& graph);

// Returns the window of `whole` that is most like `part`. Both must come from `bodyOf`. Code that lies mostly
// in callees does not count as a match, because it is already shared.
std::optional<PartMatch> findPart(const Graph& part, const Graph& whole);

}  // namespace saber::traces
