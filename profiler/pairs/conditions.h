// Finds a short condition under which two functions that differ agree, such as `n >= 1`. It chooses the
// condition from the calls seen so far, and then searches for a difference under it.
#pragma once

#include "evidence/comparison.h"
#include "profiler/pairs/refutation.h"

namespace saber::profiler::pairs {

// One input on which both functions completed.
struct Observation {
  evidence::SidedInput input;
  std::vector<Value> ports;                      // the first function's value for each input of the mapping
  std::optional<evidence::Answer> agreedAnswer;  // not set if they differed
  std::vector<std::string> agreedTexts;          // the outputs that are text, if they agreed
};

// Describes the runner's last calls, whose input was given for the function on `from`.
Observation observe(const PairRunner& runner, evidence::SideIndex from, bool agreed);

// `minimise` must leave the runner with the smallest input that shows the difference.
std::optional<evidence::Condition> findCondition(PairRunner& runner, std::vector<Observation> observations,
                                                 std::uint64_t seed,
                                                 FunctionRef<void(const Difference&)> minimise);

}  // namespace saber::profiler::pairs
