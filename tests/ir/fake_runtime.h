// The runtime of runtime/abi.h, reduced to writing down what instrumented code tells it.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "runtime/abi.h"

namespace saber::testing {

struct Touch {
  const void* address;
  std::uint64_t size;
  const TraceNode* node;
};

struct Events {
  std::optional<abi::Stop> stop;
  bool leftItsObject = false;  // through a null pointer, or far from a global
  std::vector<const TraceNode*> blocks;
  std::vector<Touch> reads;
  std::vector<Touch> writes;
  std::vector<std::uint64_t> localSizes;
  std::size_t localBytesHeld = 0;
  std::vector<abi::BranchCounter*> firstHits;
  std::vector<std::pair<std::int64_t, std::int64_t>> comparisons;
  std::vector<std::array<std::int64_t, 7>> systemCalls;  // each one's number and arguments
};

// Calls the thunk with every probe on its slow path.
Events observe(abi::Thunk thunk, std::span<void*> arguments, void* result);

}  // namespace saber::testing
