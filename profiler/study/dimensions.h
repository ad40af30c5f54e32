// Runs one function to collect two descriptions of its behaviour, which are later used to score its
// similarity to other functions: its metamorphic properties (such as "shuffling the input leaves the output
// equal"), and traces of the instructions that it executes.
#pragma once

#include <cstdint>

#include "evidence/study.h"
#include "profiler/study/prepared_function.h"

namespace saber::profiler::study {

// Sets `study.properties`, and adds the best metamorphic tests to the function's tests.
void findProperties(PreparedFunction& prepared, std::uint64_t seed, evidence::Study& study);
void findTraces(PreparedFunction& prepared, evidence::Study& study);

// The instruction trace of one call. It is empty if the call did not complete.
traces::Graph trace(execution::Harness& harness, const execution::Input& input);

}  // namespace saber::profiler::study
