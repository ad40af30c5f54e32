// The last part of the search for a difference, for two functions that have agreed so far. It tries the kinds
// of input that real bugs hide behind, and that coverage does not lead to: every input if there are few, key
// values, the edges between ranges of inputs, extreme values, and long inputs.
#pragma once

#include "generation/generator.h"
#include "profiler/pairs/pair_runner.h"

namespace saber::profiler::pairs {

// Runs both functions with the PairRunner, on an input for one side. Returns false to end the search.
using TryOnBoth = FunctionRef<bool(evidence::SideIndex from, const execution::Input& input)>;

// It does nothing if either function runs on assumed memory, because such calls are too slow.
void tryHardInputs(const PairRunner& runner, generation::Generator& generator, TryOnBoth tryOnBoth);

// The extra work that minimising needs if the runner's last input was a long one, and otherwise 0.
std::int64_t workToShorten(const PairRunner& runner);

}  // namespace saber::profiler::pairs
