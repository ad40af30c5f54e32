// Which of the user's functions the program passes as callbacks. Workers pass them too; saber needs to know
// them as well, since a study of a function depends on the code of its callbacks.
#pragma once

#include <optional>
#include <vector>

#include "core/program.h"

namespace saber {

// The function type of a parameter that is a pointer or reference to a function, or a std::function.
std::optional<TypeRef> callbackSignature(const Program& program, TypeRef parameter);

// Returns a few functions of this signature that a caller of a function with such a parameter refers to, or
// that a global table holds. They depend only on the signature, so two clones get the same ones. A function
// that uses a global variable is left out, because only one of two clones might share that variable.
std::vector<FunctionId> callbacksOf(const Program& program, TypeRef signature);

// Covers the callbacks that the function may be given, and all that they reach.
Hash hashOfCallbacks(const Program& program, FunctionId function);

}  // namespace saber
