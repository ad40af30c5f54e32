// All of detection that comes after studying the functions. It runs code only through `compare`.
#pragma once

#include "similarity/use_cases.h"

namespace saber::similarity {

// Adds the groups, near twins, clones and classes to a result that lists the functions.
void answer(const Query& query, Compare compare, Result& result);

}  // namespace saber::similarity
