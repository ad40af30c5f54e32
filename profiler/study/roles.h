// Which inputs matter and which outputs say something. A whole mapping needs partners for just those.
#pragma once

#include "profiler/generation/generator.h"
#include "profiler/study/specimen.h"

namespace saber::profiler {

// These fill the specimen's notes, from its tests and their mutations. Outputs come first.
void learnOutputRoles(Specimen& specimen, generation::Generator& generator);
void learnInfluence(Specimen& specimen, generation::Generator& generator);

}  // namespace saber::profiler
