// The mapping between two revisions of one function, which needs no search. Parameters are joined as an
// unedited caller would pass them, and everything else by name.
#pragma once

#include "evidence/comparison.h"
#include "profiler/pairs/pair_runner.h"

namespace saber::profiler::pairs {

// It also marks the outputs that need no partner: a result or a field that only one revision has, and all
// fields of an object whose class has changed its fields.
evidence::Mapping mapRevisions(const PairRunner& runner);

// Each revision's study learns by itself how to call it, so one may take a pointer for a string and the other
// for an array with a length. Then both get the model of the old revision, whose contract its callers keep.
// If one assumes more memory than the other, both get its model.
void alignRevisions(const Program& program, evidence::FunctionPair pair,
                    std::array<study::CallModel, 2>& models);

// Whether the last two calls began with objects that have the same fields and hold different values. The edit
// of a function that built them is then the cause of any difference.
bool beganWithDifferentObjects(const PairRunner& runner);

}  // namespace saber::profiler::pairs
