#pragma once

#include "profiler/layout/catalog.h"

namespace saber::layout {

bool isNumber(const Type& type);

// `width` bits of a whole number of this type, `bitOffset` bits from the address that the layout is given.
TypeLayout& bitFieldLayout(Catalog& catalog, const Type& type, std::uint64_t bitOffset, unsigned width);

}  // namespace saber::layout
