// Compares two functions: finds which inputs and outputs stand for each other, and searches for an input on
// which the two differ.
#pragma once

#include "evidence/messages.h"
#include "profiler/study/prepared_function.h"

namespace saber::profiler::pairs {

// When a difference is found under one mapping of inputs and outputs, the next best mapping is tried, until
// none is left that agrees.
evidence::Comparison compare(study::PreparedFunction& first, study::PreparedFunction& second,
                             const evidence::CompareJob& job);

// Whether the functions differ on the job's witness input, whatever uninitialised memory and the clocks hold.
bool confirm(study::PreparedFunction& first, study::PreparedFunction& second,
             const evidence::ConfirmJob& job);

}  // namespace saber::profiler::pairs
