// Turns an input that the solver has found into a call sequence.
#pragma once

#include <optional>

#include "profiler/sequences/sequence_mutator.h"

namespace saber::profiler::sequences {

// Returns a sequence that ends in a call of `entry` with the values of the named input
// (evidence/named_input.h). Objects, and values that do not fit, are generated as usual.
std::optional<CallSequence> callWith(const Value& namedInput, StepKindId entry, const StepCatalog& catalog,
                                     SequenceMutator& mutator);

}  // namespace saber::profiler::sequences
