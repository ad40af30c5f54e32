// Finds a function inside a larger one, by DyCLINK's centroid windows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "traces/graph.h"

namespace saber::traces {

// A counting loop has about eight instructions, and is found in most functions.
inline constexpr std::size_t kMinPartNodes = 12;

struct PartMatch {
  double similarity = 0;
  std::uint32_t firstLine = 0;  // in the larger function
  std::uint32_t lastLine = 0;
};

// The ranked graph without arguments and returns, which code loses when it is pasted.
Graph bodyOf(const Graph& graph);

// The window of `whole` that is most like `part`. Both are bodies. Code that lies mostly in callees is no
// match: it is shared already.
std::optional<PartMatch> findPart(const Graph& part, const Graph& whole);

}  // namespace saber::traces
