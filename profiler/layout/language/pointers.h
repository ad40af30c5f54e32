// Raw and smart pointers. All of them start with the address.
#pragma once

#include <optional>

#include "profiler/layout/catalog.h"

namespace saber::layout {

enum class Ownership : std::uint8_t { Raw, Unique, Shared };

struct Pointer {
  TypeRef pointee;  // completed
  Ownership ownership = Ownership::Raw;

  // Makes the pointer at `at` point to `target`, which is not null. False if memory ran out.
  bool point(std::byte* at, std::byte* target, Memory& memory) const;
};

std::optional<Pointer> asPointer(Catalog& catalog, TypeRef type);

// Whether there is anything to build or read behind a pointer to it.
bool canBePointedTo(const Type& type);

}  // namespace saber::layout
