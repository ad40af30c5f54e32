// Finds the state that a function reads and writes besides its arguments (globals, standard input and system
// calls), by watching its memory accesses while its tests run. That state then counts as input and output.
#pragma once

#include <span>

#include "profiler/execution/harness.h"

namespace saber::profiler::study {

struct StateUse {
  execution::CallPlan plan;  // the function's plan for calls, extended with the state that was found
  bool grew = false;         // true if the plan has gained inputs or outputs
  Reason unreadable;         // set if an output cannot be read, and so cannot be compared
  // It uses what no slot can hold: a large or linked global, a file, or a function outside the code base.
  bool needsSurroundings = false;
};

StateUse learnState(execution::Harness& harness, std::span<const execution::Input> inputs);

}  // namespace saber::profiler::study
