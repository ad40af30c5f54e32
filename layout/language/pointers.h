// Recognises raw pointers, std::unique_ptr and std::shared_ptr, so that the code that builds test inputs and
// reads outputs can treat them alike. In memory, all three start with the address of the pointee.
#pragma once

#include <optional>

#include "layout/catalog.h"

namespace saber::layout {

enum class Ownership : std::uint8_t { Raw, Unique, Shared };

struct Pointer {
  TypeRef pointee;  // resolved to its definition
  Ownership ownership = Ownership::Raw;

  // Makes the pointer at `at` point to `target`, which is not null. False if memory ran out.
  bool point(std::byte* at, std::byte* target, Memory& memory) const;
};

std::optional<Pointer> asPointer(Catalog& catalog, TypeRef type);

// Whether an object of this type can be built or read through a pointer. It cannot for void, functions, FILE
// and undefined types.
bool canBePointedTo(const Type& type);

}  // namespace saber::layout
