// Makes trial calls of a function with oversized buffers and distinctive integer arguments, and
// records how far each call read and wrote in each buffer. extents.h infers the buffers' lengths from that.
#pragma once

#include <cstdint>
#include <vector>

#include "profiler/execution/harness.h"

namespace saber::profiler::study {

// What one call did to one buffer. Positions are counted in items.
struct Touch {
  std::size_t readEnd = 0;  // the end of what it read before writing it
  std::size_t writeEnd = 0;
  bool leavesHoles = false;  // it skipped bytes below writeEnd
  bool readsWords = false;   // it read several items at once
  bool ranOver = false;
  bool endsAsText = false;  // what is written ends in a zero, and has only zeros after its first
  bool holdsText = false;   // it ends as a text that is not empty

  std::size_t end() const { return std::max(readEnd, writeEnd); }
};

struct TrialCall {
  std::vector<std::uint64_t> numbers;  // the value of each integer parameter, by position
  std::size_t terminator = 0;          // the index of the zero in each buffer of characters
  std::vector<Touch> touches;          // by parameter
  bool completed = false;
};

// A buffer whose extent is Untied in the function's plan gets more items than any number that is passed. A
// buffer that is tied to an end pointer gets a few.
std::vector<TrialCall> runTrials(execution::Harness& harness);

}  // namespace saber::profiler::study
