// Learns by experiment which inputs and outputs of a function matter. An input matters if changing it changes
// an output. An output matters unless it is constant or a copy of an input; which of these it is, is called
// its role. A comparison of two functions needs to pair up only the inputs and outputs that matter.
#pragma once

#include "generation/generator.h"
#include "profiler/study/prepared_function.h"

namespace saber::profiler::study {

// These run the function on the inputs that saber has kept for it and on mutations of them, and store what
// they learn in `prepared.model`. Call learnOutputRoles first.
void learnOutputRoles(PreparedFunction& prepared, generation::Generator& generator);
void learnInfluence(PreparedFunction& prepared, generation::Generator& generator);

}  // namespace saber::profiler::study
