// Minimises a sequence of API calls that the fuzzer found, so that it reads well as a unit test. It removes
// steps, uses simpler constructors, and shrinks the argument values.
#pragma once

#include "core/function_ref.h"
#include "profiler/sequences/sequence_context.h"

namespace saber::profiler::sequences {

// Keeps only the changes for which `stillShows` returns true. The amount of work is bounded.
void simplify(SequenceContext& shared, CallSequence& sequence,
              FunctionRef<bool(const CallSequence&)> stillShows);

}  // namespace saber::profiler::sequences
