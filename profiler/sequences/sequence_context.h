// The state that one test-generation job shares among all the call sequences that it runs: the loaded code,
// the API under test, the statements that a test can contain, and a counter of the work done.
#pragma once

#include "profiler/sequences/step_catalog.h"

namespace saber::profiler::sequences {

struct SequenceContext {
  execution::Context& context;
  const evidence::ApiSurface& surface;
  Literals literals{context, surface};
  StepCatalog catalog{context, surface, literals};
  // The work done so far, in units of fuel (basic blocks run). A core does about 80 million a second.
  std::int64_t work = 0;
};

}  // namespace saber::profiler::sequences
