// Calls with generous buffers and telling numbers, and what each did to each buffer.
#pragma once

#include <cstdint>
#include <vector>

#include "profiler/execution/subject.h"

namespace saber::profiler {

// In items.
struct Touch {
  std::size_t readEnd = 0;  // of what it read before writing it
  std::size_t writeEnd = 0;
  bool leavesHoles = false;  // it skipped bytes below writeEnd
  bool readsWords = false;   // several items at once
  bool ranOver = false;
  bool endsAsText = false;  // the last item written is its only zero

  std::size_t end() const { return std::max(readEnd, writeEnd); }
};

struct Probe {
  std::vector<std::uint64_t> numbers;  // by parameter: what each integer was
  std::size_t terminator = 0;          // where each buffer of characters had a zero
  std::vector<Touch> touches;          // by parameter
  bool completed = false;
};

// Every buffer of the subject's plan that is Untied gets more items than any number passed, and one that is
// tied to an end pointer gets a few.
std::vector<Probe> probe(Subject& subject);

}  // namespace saber::profiler
