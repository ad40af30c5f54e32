// Tells the types whose values can be generated whole from those that are better assumed as they are read.
#pragma once

#include "core/program.h"

namespace saber::profiler::assumed {

// Whether the type, with all that it points to, has few fields and few links. The time that this takes does
// not depend on the type.
bool isSmall(const Program& program, TypeRef type);

}  // namespace saber::profiler::assumed
