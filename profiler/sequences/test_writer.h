// Turns a sequence of API calls that the fuzzer found into the C++ body of a GoogleTest test. The sequence is
// run several times with different addresses, times and random numbers, and only the assertions that hold
// every time are kept, so that the test is not flaky.
#pragma once

#include <variant>

#include "profiler/sequences/sequence_context.h"

namespace saber::profiler::sequences {

// Returns the test, or the reason why the sequence cannot be made into one.
std::variant<evidence::GeneratedTest, Reason> writeTest(SequenceContext& shared,
                                                        const CallSequence& sequence);

// Returns the statements that reproduce a fault in the last call.
evidence::GeneratedTest writeReproducer(SequenceContext& shared, const CallSequence& sequence);

}  // namespace saber::profiler::sequences
