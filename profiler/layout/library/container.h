#pragma once

#include "profiler/layout/catalog.h"

namespace saber::layout {

// The refusal of a container that is not `size` bytes long, whose items have no known size, or whose last
// template argument is another allocator than std::allocator. Null for one that is as expected.
const TypeLayout* refuseUnusual(Catalog& catalog, TypeRef container, std::size_t size);

// The same check, for a container whose layout needs nothing more.
template <class Made, std::size_t kSize>
const TypeLayout& usualContainer(Catalog& catalog, TypeRef type) {
  if (const TypeLayout* refused = refuseUnusual(catalog, type, kSize)) return *refused;
  return catalog.make<Made>(catalog, type);
}

}  // namespace saber::layout
