// Checks that a standard container type has the memory layout that saber expects from libstdc++, before saber
// builds or reads objects of it byte by byte.
#pragma once

#include "layout/catalog.h"

namespace saber::layout {

// Returns an opaque layout, with the reason, for a container that is not `size` bytes long, whose items have
// no known size, or whose last template argument is not std::allocator. Returns null if the container is as
// expected.
const TypeLayout* refuseUnusual(Catalog& catalog, TypeRef container, std::size_t size);

// Whether a container's comparator or hasher takes the keys as they are, as `std::less<Key>` and
// `std::less<>` do. One for another type converts the keys first.
bool takesKeys(Catalog& catalog, TypeRef policy, TypeRef container);

// Makes the layout `Made` for a container that passes that check.
template <class Made, std::size_t kSize>
const TypeLayout& usualContainer(Catalog& catalog, TypeRef type) {
  if (const TypeLayout* refused = refuseUnusual(catalog, type, kSize)) return *refused;
  return catalog.make<Made>(catalog, type);
}

}  // namespace saber::layout
