// Builds the dependency graph of one call from the events of the guards.
#pragma once

#include <cstddef>
#include <memory>

#include "core/trace_table.h"
#include "traces/graph.h"

namespace saber::traces {

// A call is cut at whichever limit it meets first. Loops have shown their proportions long before.
inline constexpr std::size_t kMaxSteps = 20'000;  // instructions run
inline constexpr std::size_t kMaxNodes = 512;     // distinct instructions

// All memory is taken by the constructor: events allocate nothing, so they are safe inside a guarded call.
// That is about two megabytes, so keep one recorder for many calls.
class Recorder {
public:
  Recorder();
  ~Recorder();

  // Null nodes stand for library code. Returns and exceptions need no event.
  void block(const TraceNode* first);
  void read(const void* address, std::size_t size, const TraceNode* node);
  void write(const void* address, std::size_t size, const TraceNode* node);

  // The ranked graph of the events so far, which are then forgotten.
  Graph finish();
  // Forgets them without the work of ranking.
  void reset();

private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace saber::traces
