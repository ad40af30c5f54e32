// Substitutes an attempt's arguments into the declaration of a template. Clang may report errors meanwhile.
#pragma once

#include <clang/Sema/Sema.h>

#include "instrument/index/templates/attempts.h"

namespace saber::instrument {

// Returns the function that `pattern` becomes, without instantiating its body. Returns null if the arguments
// do not fit.
clang::FunctionDecl* substitute(clang::Sema& sema, clang::FunctionDecl& pattern, const Attempt& attempt);

}  // namespace saber::instrument
