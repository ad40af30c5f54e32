// The layouts of numeric types: integers, characters, booleans, enums, floating-point numbers and bit fields.
// A layout writes a value into a type's bytes in memory, and reads it back.
#pragma once

#include "layout/catalog.h"

namespace saber::layout {

// Returns the layout of a bit field of this integer type. It is `width` bits wide, and starts `bitOffset`
// bits after the address that is passed to `build` and `read`.
TypeLayout& bitFieldLayout(Catalog& catalog, const Type& type, std::uint64_t bitOffset, unsigned width);

}  // namespace saber::layout
