// Works out how a generated test must free its objects so that nothing leaks and nothing is freed twice.
// Types do not say who owns an object, so the test's calls are run several times, with different ways of
// cleaning up.
#pragma once

#include <variant>

#include "profiler/sequences/sequence_runner.h"

namespace saber::profiler::sequences {

// Returns the reason instead if every way that was tried faults or leaks.
std::variant<OwnershipFacts, Reason> planCleanUp(SequenceContext& shared, const CallSequence& sequence);

}  // namespace saber::profiler::sequences
