// Workers have only the "C" locale. So saber tells from the library functions that a function reaches whether
// another locale could change its behaviour.
#pragma once

#include "core/program.h"
#include "evidence/comparison.h"

namespace saber::analysis {

// Adds the caveat if the two agreed, only one of them depends on the locale, and its code base sets one.
void addLocaleCaveat(const Program& program, evidence::FunctionPair pair, evidence::Comparison& comparison);

}  // namespace saber::analysis
