// Helpers that classify C++ types and write their names as source code. `saber transplant` uses them to
// generate adapter functions, which let a test of one function call another function with different parameter
// types.
#pragma once

#include "core/type_traits.h"

namespace saber::reuse {

// Whether a parameter of this type needs a variable, so that `{}` cannot be passed for it.
bool isWritableReference(TypeRef type);
bool isString(TypeRef type);
bool isContainer(TypeRef type);

// Returns the name as a programmer would write it, such as `std::string`, without default template arguments.
std::string spell(TypeRef type);

}  // namespace saber::reuse
