// The calls that try two functions in unusual circumstances: after earlier calls, in another time zone, with
// arguments that share memory, with a failing allocation, and with a check for leaks.
#pragma once

#include "generation/generator.h"
#include "profiler/pairs/pair_runner.h"

namespace saber::profiler::pairs {

// `attempt` must run both functions with the PairRunner, and return false to end the search.
void tryUnusualCalls(PairRunner& runner, generation::Generator& generator,
                     FunctionRef<bool(const evidence::SidedInput&)> attempt);
// Makes allocations fail, and leaves empty buffers without capacity. These calls take branches that no other
// does.
void tryWithoutMemory(PairRunner& runner, generation::Generator& generator,
                      FunctionRef<bool(const evidence::SidedInput&)> attempt);

}  // namespace saber::profiler::pairs
