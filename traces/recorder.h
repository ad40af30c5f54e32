// Traces one call of an instrumented function. It receives an event for each basic block that starts and each
// memory access, and builds from them the graph of which instructions depended on which (graph.h). It is
// unrelated to runtime/recorder, which records the user's tests.
#pragma once

#include <cstddef>
#include <memory>

#include "core/trace_table.h"
#include "traces/graph.h"

namespace saber::traces {

// Tracing stops at whichever limit a call reaches first. By then, the relative weights of its loops are
// clear.
inline constexpr std::size_t kMaxSteps = 20'000;  // instructions run
inline constexpr std::size_t kMaxNodes = 512;     // distinct instructions

// The constructor allocates all memory, so the event methods are safe to call while sandboxed user code is
// running. That is about two megabytes, so reuse one recorder for many calls.
class Recorder {
public:
  Recorder();
  ~Recorder();

  // A null node means library code. Returns and exceptions need no event.
  void block(const TraceNode* first);
  void read(const void* address, std::size_t size, const TraceNode* node);
  void write(const void* address, std::size_t size, const TraceNode* node);

  // Returns the ranked graph of the events so far, and resets the recorder.
  Graph finish();
  // Discards the events so far, without the cost of ranking them.
  void reset();

private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace saber::traces
