// The mapping between two revisions of one function, which needs no search. Parameters are joined as an
// unedited caller would pass them, and everything else by name.
#pragma once

#include "profiler/pairs/pair_runner.h"

namespace saber::profiler::pairs {

// It also marks the outputs that need no partner: a result or a field that only one revision has, and all
// fields of an object whose class has changed its fields.
evidence::Mapping mapRevisions(const PairRunner& runner);

}  // namespace saber::profiler::pairs
