// Identifies a function in cache keys and in cached answers.
#pragma once

#include "core/program.h"

namespace saber {

// Unlike Program::key, it does not depend on the name of the code base, which is often that of the checkout's
// folder. So exact copies in two code bases have the same one.
Hash portableKey(const Program& program, FunctionId id);

}  // namespace saber
