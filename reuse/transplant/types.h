// What an adapter must know of a type.
#pragma once

#include "core/type_traits.h"

namespace saber::reuse {

TypeRef referent(TypeRef type);
bool isString(TypeRef type);
bool isContainer(TypeRef type);

// As a person would write it.
std::string spell(TypeRef type);

}  // namespace saber::reuse
